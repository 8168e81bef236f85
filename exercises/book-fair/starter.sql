-- TODO 1: Show the title and price of each book that costs 150 or less
-- 150 या उससे कम दाम वाली हर किताब का नाम और दाम दिखाओ


-- TODO 2: Show the titles whose copies have not been counted
-- उन किताबों के नाम दिखाओ जिनकी प्रतियाँ गिनी नहीं गई हैं


-- TODO 3: Show the title and price of the Hindi books, the costliest first
-- `Hindi` भाषा की किताबों का नाम और दाम दिखाओ, सबसे महँगी सबसे पहले


-- TODO 4: Show each language only once
-- हर भाषा सिर्फ़ एक बार दिखाओ

