; pass: exact-selects
; A choice that looks like a minimum has its condition hidden, unless the sign of zero does not matter.

define double @least(double %x) {
  %isLess = fcmp olt double %x, 0.0
  %least = select i1 %isLess, double %x, double 0.0
  ret double %least
}

define double @relaxed(double %x) {
  %isLess = fcmp olt double %x, 0.0
  %least = select nsz i1 %isLess, double %x, double 0.0
  ret double %least
}
