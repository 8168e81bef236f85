CREATE TABLE dept (DNo INT PRIMARY KEY, DName VARCHAR(15) NOT NULL UNIQUE, City VARCHAR(12));
CREATE TABLE emp (
  ENo INT PRIMARY KEY, EName VARCHAR(20) NOT NULL, Grade CHAR(1) DEFAULT 'C',
  Age INT CHECK (Age > 15), Pay DECIMAL(8,2), Rating FLOAT, Joined DATE, DNo INT,
  FOREIGN KEY (DNo) REFERENCES dept(DNo)
);
INSERT INTO dept VALUES
(10, 'Sales', 'Delhi'), (20, 'Accounts', 'Pune'), (30, 'IT', 'Delhi'), (40, 'Stores', NULL);
INSERT INTO emp VALUES
(7, 'Asha Rao', 'A', 34, 52000.50, 4.5, '2015-03-31', 10),
(2, 'Bilal Khan', 'B', 45, 38000.00, 3.7, '2008-12-01', 20),
(3, ' Chitra ', 'A', NULL, 61250.75, NULL, '2020-02-29', 10),
(4, 'dev anand', 'C', 23, NULL, 2.25, '2023-07-15', 30),
(5, 'Esha D''Souza', NULL, 34, 38000.00, 4.1, NULL, NULL),
(6, 'Farid', 'B', 58, 999.99, 3.0, '2001-01-01', 30),
(1, 'Gita Nair', 'A', 29, 45500.25, 4.5, '2015-10-09', 10),
(8, 'Hari_Om', 'C', 41, 15.05, 1.5, '2019-05-20', 20);
