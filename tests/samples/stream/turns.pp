begin pathpipe 1
edge a b 8 "Bow Street" 30 40
edge b c 4 ""
edge b d 3 Dock
edge d c 5 Quay
restriction a b c
coordinates plane
point a 0 0
point b 60 0
point c 100 0
point d 60 -30
a a b 8
a b a 8
a b c 4
a b d 3
a c b 4
a d b 3
a d c 5
link @15,20 a 2 "Bow Street" 15 20 0 0
link @15,20 b 6 "Bow Street" 15 20 30 40 60 0
unit s
limit 7.5
d @15,20 a 2
d @15,20 b 6
turn b c +inf
end
