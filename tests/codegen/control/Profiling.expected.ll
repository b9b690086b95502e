@llvm.compiler.used = appending global [1 x ptr] [ptr @counters], section "llvm.metadata"
@0 = private unnamed_addr constant [21 x i8] c"Profiling:Run (bool)\00", align 1
@counters = internal global { ptr, i64, i64, i64, [3 x i64] } { ptr @0, i64 8840770432092165704, i64 3, i64 0, [3 x i64] zeroinitializer }, section "monocc_profile", align 8

; Function Attrs: uwtable
define monocc void @"Profiling:Run (bool)"(i8 zeroext %arg_flag) #0 {
BB0:
  %t1 = load atomic i64, ptr getelementptr inbounds nuw (i8, ptr @counters, i64 32) unordered, align 8, !tbaa !3
  %t2 = add i64 %t1, 1
  store atomic i64 %t2, ptr getelementptr inbounds nuw (i8, ptr @counters, i64 32) unordered, align 8, !tbaa !3
  %t3 = icmp eq i8 %arg_flag, 0
  %t4 = select i1 %t3, i64 2, i64 1
  %t5 = getelementptr inbounds nuw i64, ptr getelementptr inbounds nuw (i8, ptr @counters, i64 32), i64 %t4
  %t6 = load atomic i64, ptr %t5 unordered, align 8, !tbaa !3
  %t7 = add i64 %t6, 1
  store atomic i64 %t7, ptr %t5 unordered, align 8, !tbaa !3
  br i1 %t3, label %BB2, label %BB1

BB1:                                              ; preds = %BB0
  call monocc void @"Opaque:Use<int> (int)"(i32 1)
  br label %BB2

BB2:                                              ; preds = %BB1, %BB0
  ret void
}

declare monocc void @"Opaque:Use<int> (int)"(i32)

attributes #0 = { uwtable "probe-stack"="inline-asm" }

!llvm.module.flags = !{!0, !1, !2}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !{i32 7, !"monocc.write-barriers", i32 1}
!3 = !{!4, !4, i64 0}
!4 = !{!"profile", !5, i64 0}
!5 = !{!"monocc"}
