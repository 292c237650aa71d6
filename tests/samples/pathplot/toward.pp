begin pathpipe 1
coordinates degrees
point West 0 0
point Cross 0.001 0
point East 0.002 0
point North 0.001 0.001
a West Cross 4
a West Cross 1.5
a West North 3
a Cross East 2
a East North 2
site destination 1 Mill West
site destination 2 Förd East
toward targets
d West West 0
d Cross East 2
d East East 0
end
