define void @loops(ptr %items, i64 %count) {
entry:
  br label %chain

chain:                                            ; preds = %chain, %entry
  %i = phi i64 [ 0, %entry ], [ %nextI, %chain ]
  %first = getelementptr double, ptr %items, i64 %i
  %x = load double, ptr %first, align 8
  %exp = call double @llvm.exp.f64(double %x)
  %sum = fadd double %exp, 1.000000e+00
  %log = call double @llvm.log.f64(double %sum)
  store double %log, ptr %first, align 8
  %nextI = add i64 %i, 1
  %moreI = icmp ne i64 %nextI, %count
  br i1 %moreI, label %chain, label %single, !llvm.loop !0

single:                                           ; preds = %single, %chain
  %j = phi i64 [ 0, %chain ], [ %nextJ, %single ]
  %second = getelementptr double, ptr %items, i64 %j
  %y = load double, ptr %second, align 8
  %sin = call double @llvm.sin.f64(double %y)
  store double %sin, ptr %second, align 8
  %nextJ = add i64 %j, 1
  %moreJ = icmp ne i64 %nextJ, %count
  br i1 %moreJ, label %single, label %done

done:                                             ; preds = %single
  ret void
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.exp.f64(double) #0

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.log.f64(double) #0

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.sin.f64(double) #0

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.interleave.count", i32 8}
