; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none) uwtable
define monocc i8 @"Conversions:Narrow (long)"(i64 %arg_value) #0 {
BB0:
  %t1 = trunc i64 %arg_value to i8
  ret i8 %t1
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none) uwtable
define monocc i64 @"Conversions:Widen (uint)"(i32 %arg_value) #0 {
BB0:
  %t1 = zext i32 %arg_value to i64
  ret i64 %t1
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none) uwtable
define monocc double @"Conversions:ToReal (ulong)"(i64 %arg_value) #0 {
BB0:
  %t1 = uitofp i64 %arg_value to double
  ret double %t1
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none) uwtable
define monocc i32 @"Conversions:Saturate (double)"(double %arg_value) #0 {
BB0:
  %t1 = insertelement <2 x double> poison, double %arg_value, i64 0
  %t2 = call i32 @llvm.x86.sse2.cvttsd2si(<2 x double> %t1)
  %t3 = icmp eq i32 %t2, -2147483648
  br i1 %t3, label %BB1, label %BB2, !prof !3

BB1:                                              ; preds = %BB0
  %t4 = call i32 @llvm.fptosi.sat.i32.f64(double %arg_value)
  br label %BB2

BB2:                                              ; preds = %BB0, %BB1
  %t5 = phi i32 [ %t2, %BB0 ], [ %t4, %BB1 ]
  ret i32 %t5
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.x86.sse2.cvttsd2si(<2 x double>) #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.fptosi.sat.i32.f64(double) #2

; Function Attrs: uwtable
define monocc i8 @"Conversions:CheckedInteger (int)"(i32 %arg_value) #3 {
BB0:
  %t1 = icmp ult i32 %arg_value, 256
  br i1 %t1, label %BB1, label %BB2

BB1:                                              ; preds = %BB0
  %t2 = trunc nuw i32 %arg_value to i8
  ret i8 %t2

BB2:                                              ; preds = %BB0
  call monocc void @"[Monocc.Runtime]Monocc.Runtime.Faults:Overflow ()"() #5
  unreachable
}

; Function Attrs: noreturn
declare monocc void @"[Monocc.Runtime]Monocc.Runtime.Faults:Overflow ()"() #4

; Function Attrs: uwtable
define monocc i32 @"Conversions:CheckedReal (double)"(double %arg_value) #3 {
BB0:
  %t1 = call double @llvm.trunc.f64(double %arg_value)
  %t2 = fcmp ult double %t1, 0xC1E0000000000000
  %t3 = fcmp oge double %t1, 0x41E0000000000000
  %t4 = or i1 %t2, %t3
  br i1 %t4, label %BB4, label %BB1

BB1:                                              ; preds = %BB0
  %t5 = insertelement <2 x double> poison, double %arg_value, i64 0
  %t6 = call i32 @llvm.x86.sse2.cvttsd2si(<2 x double> %t5)
  %t7 = icmp eq i32 %t6, -2147483648
  br i1 %t7, label %BB2, label %BB3, !prof !3

BB2:                                              ; preds = %BB1
  %t8 = call i32 @llvm.fptosi.sat.i32.f64(double %arg_value)
  br label %BB3

BB3:                                              ; preds = %BB1, %BB2
  %t9 = phi i32 [ %t6, %BB1 ], [ %t8, %BB2 ]
  ret i32 %t9

BB4:                                              ; preds = %BB0
  call monocc void @"[Monocc.Runtime]Monocc.Runtime.Faults:Overflow ()"() #5
  unreachable
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.trunc.f64(double) #2

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) uwtable "probe-stack"="inline-asm" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #2 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { uwtable "probe-stack"="inline-asm" }
attributes #4 = { noreturn }
attributes #5 = { nomerge noreturn }

!llvm.module.flags = !{!0, !1, !2}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !{i32 7, !"monocc.write-barriers", i32 1}
!3 = !{!"branch_weights", i32 1, i32 1048575}
