"""Twenty short word problems, with model-labelled answers."""

QUESTIONS = {
    "A crate holds 24 bottles. How many bottles are in 7 crates?": 168,
    "Mira has 85 stamps and gives 29 to her brother. How many stamps does she have left?": 56,
    "A rope of 96 metres is cut into 8 equal pieces. How many metres long is each piece?": 12,
    "A ticket costs $14. How many dollars do 3 adults and 2 children pay if all pay the same price?": 70,
    "A farm has 17 goats and twice as many sheep. How many animals does it have in all?": 51,
    "A tank holds 300 litres and loses 12 litres an hour. How many litres are left after 5 hours?": 240,
    "A coat costs $80. How many dollars does it cost after a discount of 25%?": 60,
    "A train travels 90 km each hour. How many km does it travel in 4 hours?": 360,
    "Omar reads 15 pages a day. How many days does he need for a book of 210 pages?": 14,
    "A hall has 12 rows of 18 seats, and 40 seats are taken. How many seats are free?": 176,
    "Pens cost $3 and notebooks $5. How many dollars do 4 pens and 6 notebooks cost?": 42,
    "A baker packs 144 biscuits in bags of 9 and sells each bag for $4. How many dollars does she take?": 64,
    "Lena earns $18 an hour and works 6 hours a day for 5 days. How many dollars does she earn?": 540,
    "A garden is 14 metres long and 9 metres wide. What is its area in square metres?": 126,
    "Three friends share a bill of $54 and a tip of $9 equally. How many dollars does each pay?": 21,
    "A bus starts with 31 people. At the first stop 12 get off and 7 get on. How many are on the bus then?": 26,
    "A class has 32 pupils, and a quarter of them walk to school. How many do not walk?": 24,
    "Jon is 9 years old. His aunt is 4 times as old. How old will she be in 3 years?": 39,
    "A printer makes 22 pages a minute. How many pages does it make in 2 hours?": 2640,
    "Ada saves $35 a month for 8 months and then spends $120. How many dollars does she have left?": 160,
}
