; Function Attrs: nounwind memory(inaccessiblemem: write) uwtable
define i32 @"FreestandingExports:Divide (int,int)"(i32 %arg_a, i32 %arg_b) #0 {
BB0:
  %t1 = icmp eq i32 %arg_b, 0
  br i1 %t1, label %BB2, label %BB1

BB1:                                              ; preds = %BB0
  %t2 = icmp eq i32 %arg_b, -1
  %t3 = icmp eq i32 %arg_a, -2147483648
  %t4 = and i1 %t3, %t2
  br i1 %t4, label %BB3, label %BB4

BB2:                                              ; preds = %BB0
  call void @llvm.trap()
  unreachable

BB3:                                              ; preds = %BB1
  call void @llvm.trap()
  unreachable

BB4:                                              ; preds = %BB1
  %t5 = sdiv i32 %arg_a, %arg_b
  ret i32 %t5
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none) uwtable
define double @"FreestandingExports:Value (Pair)"(i64 %arg_pair, double returned %arg_pair1) #1 {
BB0:
  ret double %arg_pair1
}

; Function Attrs: cold noreturn nounwind memory(inaccessiblemem: write)
declare void @llvm.trap() #2

attributes #0 = { nounwind memory(inaccessiblemem: write) uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64-v3" }
attributes #1 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64-v3" }
attributes #2 = { cold noreturn nounwind memory(inaccessiblemem: write) }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"Debug Info Version", i32 3}
