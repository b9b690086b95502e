; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none)
define double @root(double %x) local_unnamed_addr #0 {
entry:
  %isNegative = fcmp olt double %x, 0.000000e+00
  br i1 %isNegative, label %done, label %compute

compute:                                          ; preds = %entry
  %root = tail call double @llvm.sqrt.f64(double %x)
  br label %done

done:                                             ; preds = %compute, %entry
  %result = phi double [ 0.000000e+00, %entry ], [ %root, %compute ]
  ret double %result
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none)
define double @sum(double %x) local_unnamed_addr #0 {
entry:
  %isNegative = fcmp olt double %x, 0.000000e+00
  %sum = fadd double %x, 1.000000e+00
  %result = select i1 %isNegative, double 0.000000e+00, double %sum
  ret double %result
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.sqrt.f64(double) #1

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
