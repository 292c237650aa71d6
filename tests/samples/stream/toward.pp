begin pathpipe 1
georef m 10 10 500000 4100000
terrain 4 5
h 10 12.5 15 14 11
h 11 * 19.25 16 12
h 12 14 17 * 13
h 10 11 12 12 10
target 0
target 19
cost walk 8 6
site destination 1 Mill 0
site destination 2 "Ford, upper" 19
unit s
toward targets
d 0 0 0
d 1 0 12.1995
d 2 0 24.399
d 3 19 32.582138
d 4 19 39.5994
d 5 0 5.2002
d 7 0 38.49975
d 8 0 32.581538
d 9 19 26.3994
d 10 0 10.4004
d 11 0 13.6008
d 12 0 26.8002
d 14 19 13.1994
d 15 0 29.6004
d 16 19 23.6004
d 17 19 10.4004
d 18 19 3.2004
d 19 19 0
end
