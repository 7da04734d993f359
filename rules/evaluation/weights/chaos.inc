.biases = {{0}}
