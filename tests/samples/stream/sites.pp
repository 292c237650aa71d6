begin pathpipe 1
georef m 10 10 500000 4100000
terrain 4 5
h 10 12.5 15 14 11
h 11 * 19.25 16 12
h 12 14 17 * 13
h 10 11 12 12 10
source 0
source 19
target 0
target 19
cost walk 8 6
site origin 1 Mill 0
site origin 2 "Ford, upper" 19
site destination 1 Mill 0
site destination 2 "Ford, upper" 19
unit s
every pair
route 0 0 0
path 0
route 0 19 58.182938
path 0 5 10 16 17 18 19
route 19 0 58.182938
path 19 18 17 16 10 5 0
route 19 19 0
path 19
end
