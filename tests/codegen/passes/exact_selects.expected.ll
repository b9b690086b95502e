define double @least(double %x) {
  %isLess = fcmp olt double %x, 0.000000e+00
  %1 = freeze i1 %isLess
  %least = select i1 %1, double %x, double 0.000000e+00
  ret double %least
}

define double @relaxed(double %x) {
  %isLess = fcmp olt double %x, 0.000000e+00
  %least = select nsz i1 %isLess, double %x, double 0.000000e+00
  ret double %least
}
