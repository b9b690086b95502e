; Function Attrs: uwtable
define monocc i32 @"Finally:Run ()"() #0 personality ptr @monocc_personality {
BB0:
  %t1 = invoke monocc i32 @"Opaque:Number ()"()
          to label %BB1 unwind label %BB4

BB1:                                              ; preds = %BB0, %BB4
  %t2 = phi i32 [ %t11, %BB4 ], [ undef, %BB0 ]
  %t3 = phi ptr [ %t10, %BB4 ], [ undef, %BB0 ]
  %t4 = phi i1 [ false, %BB4 ], [ true, %BB0 ]
  %t5 = phi i32 [ 0, %BB4 ], [ %t1, %BB0 ]
  call monocc void @"Opaque:Use<int> (int)"(i32 0)
  br i1 %t4, label %BB2, label %BB3

BB2:                                              ; preds = %BB1
  ret i32 %t5

BB3:                                              ; preds = %BB1
  %t6 = insertvalue { ptr, i32 } poison, ptr %t3, 0
  %t7 = insertvalue { ptr, i32 } %t6, i32 %t2, 1
  %t8 = extractvalue { ptr, i32 } %t7, 0
  call void @monocc_resume(ptr %t8) #1
  unreachable

BB4:                                              ; preds = %BB0
  %t9 = landingpad { ptr, i32 }
          cleanup
  %t10 = extractvalue { ptr, i32 } %t9, 0
  %t11 = extractvalue { ptr, i32 } %t9, 1
  br label %BB1
}

declare i32 @monocc_personality()

declare monocc i32 @"Opaque:Number ()"()

declare monocc void @"Opaque:Use<int> (int)"(i32)

declare void @monocc_resume(ptr)

attributes #0 = { uwtable "probe-stack"="inline-asm" }
attributes #1 = { noreturn }

!llvm.module.flags = !{!0, !1, !2}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !{i32 7, !"monocc.write-barriers", i32 1}
