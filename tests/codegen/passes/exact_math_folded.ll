; pass: fold-math
; A hidden call with constant arguments is computed.

declare double @monocc.pow(double, double)

define double @powers(double %x) {
  %constant = call double @monocc.pow(double 2.0, double 10.0)
  %variable = call double @monocc.pow(double %x, double %constant)
  ret double %variable
}
