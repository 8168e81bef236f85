class MetroCard:
    def __init__(self, owner, balance):
        self.owner = owner
        # TODO 1: Give the card its balance, and an empty list of trips.
        #         कार्ड को उसका बैलेंस दो, और `trips` की खाली list।

    def ride(self, station, fare):
        # TODO 2: Pay and note the station, if there is enough money. Return True or False.
        #         पैसे पूरे हों, तो किराया काटो और स्टेशन लिख लो। True या False return करो।
        pass


card = MetroCard("Tenzin", 100)
print(card.owner, "has a new card")
# Then try / फिर आज़माओ:   print(card.ride("Rajiv Chowk", 30), card.balance)
