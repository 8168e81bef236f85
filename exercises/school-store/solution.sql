-- TODO 1
INSERT INTO item VALUES (6, 'Ruler', 15, 40);

-- TODO 2
UPDATE item SET Price = Price + 2 WHERE Stock < 10;

-- TODO 3
CREATE TABLE sale (SaleNo INT PRIMARY KEY, SoldOn DATE);
