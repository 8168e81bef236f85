-- TODO 1: Show the title and price of each book that costs 150 or less
-- 150 या उससे कम दाम वाली हर किताब का title और price दिखाओ


-- TODO 2: Show the titles whose copies have not been counted
-- उन किताबों के title दिखाओ जिनकी copies गिनी नहीं गई हैं


-- TODO 3: Show the title and price of the Hindi books, the costliest first
-- Hindi किताबों का title और price दिखाओ, सबसे महँगी सबसे पहले


-- TODO 4: Show each language only once
-- हर भाषा सिर्फ़ एक बार दिखाओ

