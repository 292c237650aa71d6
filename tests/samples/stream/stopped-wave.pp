begin pathpipe 1
m 012.
m 1##.
m 2...
source 0
target 11
wave stopped
end
