# Prints a plant whose best controller is a random machine of a given size: each state pays for one
# input, and the output alone picks the next state. Output y0 visits all in turn.
#
#   awk -v states=64 -v outputs=4 -v inputs=4 -f random_plant.awk

# Its own generator, since every awk has another rand().
function below(count) {
  seed = (seed * 48271) % 2147483647
  return int(seed / 2147483647 * count)
}

BEGIN {
  seed = 20111
  print "state,input,output,next,probability,reward"
  for (s = 0; s < states; s++) {
    paid = below(inputs)
    for (y = 0; y < outputs; y++) {
      successor = y == 0 ? (s + 1) % states : below(states)
      for (x = 0; x < inputs; x++)
        printf "s%d,x%d,y%d,s%d,%.17g,%d\n", s, x, y, successor, 1 / outputs, (x == paid)
    }
  }
}
