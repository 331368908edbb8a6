/* A program whose only kernels are in a library. */
double sum_of_halves(int count);

int main(void) { return sum_of_halves(100) != 2475; }
