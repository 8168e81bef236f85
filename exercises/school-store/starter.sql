-- TODO 1: Add item 6, a Ruler at 15, with 40 in stock
-- Item 6 डालो: `Ruler`, दाम 15, स्टॉक 40


-- TODO 2: Add 2 to the price of each item whose stock is below 10
-- जिन items का स्टॉक 10 से कम है, उनका दाम 2 बढ़ाओ


-- TODO 3: Make a table sale, with SaleNo INT as its primary key and SoldOn DATE
-- Table `sale` बनाओ, जिसमें `SaleNo INT` primary key हो और `SoldOn DATE` हो

