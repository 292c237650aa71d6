begin pathpipe 1
m 01234
m 1##45
m 23456
source 0
target 14
wave full 14
d 0 0 0
d 0 1 1
d 0 2 2
d 0 3 3
d 0 4 4
d 0 5 1
d 0 8 4
d 0 9 5
d 0 10 2
d 0 11 3
d 0 12 4
d 0 13 5
d 0 14 6
route 0 14 6
path 0 1 2 3 4 9 14
end
