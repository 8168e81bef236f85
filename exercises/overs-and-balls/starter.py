# TODO 1: Read the number of balls. Print the complete overs, then the balls left over.
#         गेंदों की गिनती input से लो। पहले पूरे ओवर print करो, फिर ऊपर बची गेंदें।
