-- TODO 1: Show each sport and its highest points
-- हर खेल और उसके सबसे ज़्यादा points दिखाओ


-- TODO 2: Show the sports that have at least 3 rows in the table
-- वे खेल दिखाओ जिनकी table में कम से कम 3 rows हैं


-- TODO 3: For each pupil who has a house, show the pupil and the house's name
-- जिन विद्यार्थियों का house है, उनका नाम और house का नाम दिखाओ

