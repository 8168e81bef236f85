-- TODO 1: Show each sport and its highest points
-- हर खेल और उसके सबसे ज़्यादा अंक दिखाओ


-- TODO 2: Show the sports that have at least 3 rows in the table
-- वे खेल दिखाओ जो table की कम से कम 3 rows में आते हैं


-- TODO 3: For each pupil who has a house, show the pupil and the house's name
-- जो विद्यार्थी किसी सदन में हैं, उनका नाम और सदन का नाम दिखाओ

