-- TODO 1
SELECT Sport, MAX(Points) FROM result GROUP BY Sport;

-- TODO 2
SELECT Sport FROM result GROUP BY Sport HAVING COUNT(*) >= 3;

-- TODO 3
SELECT Pupil, HouseName FROM result JOIN house ON result.HouseNo = house.HouseNo;
