declare double @monocc.pow(double, double)

define double @powers(double %x) {
  %variable = call double @monocc.pow(double %x, double 1.024000e+03)
  ret double %variable
}
