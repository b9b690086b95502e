; pass: hide-math
; `pow` and the `float` functions are hidden, unless the call has fast-math flags.

define void @calls(double %x, float %y) {
  %power = call double @llvm.pow.f64(double %x, double 2.0)
  %relaxed = call afn double @llvm.pow.f64(double %x, double 2.0)
  %narrow = call float @llvm.sin.f32(float %y)
  %wide = call double @llvm.sin.f64(double %x)
  ret void
}
