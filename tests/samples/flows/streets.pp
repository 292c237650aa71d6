begin pathpipe 1
coordinates degrees
point 12 -30.003 45
point 1 -30 45
point 2 -29.996 45
point 3 -29.992 45
point 4 -29.988 45.002
point 5 -29.996 45.002
a 12 1 2
a 1 12 2
a 1 2 3
a 2 1 3
a 2 3 3
a 3 2 3
a 3 4 0
a 2 5 2
a 5 4 1
a 4 5 1
edge 1 2 3 "High Street" -29.998 45.0002
restriction 1 2 5
end
