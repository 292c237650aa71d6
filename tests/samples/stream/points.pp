begin pathpipe 1
coordinates degrees
point p 24.9371 60.1643
point q 24.94 60.17
point "r s" 24.95 60.165
a p q 5.5
a q "r s" 2
a p "r s" 9
end
