define double @powers(double %x) {
  %variable = call double @llvm.pow.f64(double %x, double 1.024000e+03)
  ret double %variable
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.pow.f64(double, double) #0

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
