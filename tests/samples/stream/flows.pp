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
unit s
flow a b 3
flow b a 3
flow b c 1
flow b d 4
flow c b 3
flow d b 2
flow d c 2
end
