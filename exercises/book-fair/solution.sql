-- TODO 1
SELECT Title, Price FROM book WHERE Price <= 150;

-- TODO 2
SELECT Title FROM book WHERE Copies IS NULL;

-- TODO 3
SELECT Title, Price FROM book WHERE Language = 'Hindi' ORDER BY Price DESC;

-- TODO 4
SELECT DISTINCT Language FROM book;
