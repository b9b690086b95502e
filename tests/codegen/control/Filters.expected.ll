@"Filters:Run (int) filter 0 record" = internal constant { i32, ptr } { i32 -1, ptr @"Filters:Run (int) filter 0" }

; Function Attrs: noinline uwtable
define monocc i32 @"Filters:Run (int)"(i32 %arg_limit) #0 personality ptr @monocc_personality {
BB0:
  %t1 = alloca [24 x i8], align 8
  call void @monocc_filter_frame_push(ptr nonnull %t1)
  %t2 = getelementptr inbounds nuw i8, ptr %t1, i64 16
  store i32 %arg_limit, ptr %t2, align 8
  %t3 = invoke monocc i32 @"Opaque:Number ()"()
          to label %BB2 unwind label %BB3

BB1:                                              ; preds = %BB3
  %t4 = load i32, ptr %t2, align 8
  br label %BB2

BB2:                                              ; preds = %BB0, %BB1
  %t5 = phi i32 [ %t4, %BB1 ], [ %t3, %BB0 ]
  call void @monocc_filter_frame_pop(ptr nonnull %t1)
  ret i32 %t5

BB3:                                              ; preds = %BB0
  %t6 = landingpad { ptr, i32 }
          catch ptr @"Filters:Run (int) filter 0 record"
  %t7 = extractvalue { ptr, i32 } %t6, 1
  %t8 = call i32 @llvm.eh.typeid.for.p0(ptr nonnull @"Filters:Run (int) filter 0 record")
  %t9 = icmp eq i32 %t7, %t8
  br i1 %t9, label %BB1, label %BB4

BB4:                                              ; preds = %BB3
  unreachable
}

declare i32 @monocc_personality()

declare void @monocc_filter_frame_push(ptr)

declare monocc i32 @"Opaque:Number ()"()

declare void @monocc_filter_frame_pop(ptr)

; Function Attrs: nofree nosync nounwind memory(none)
declare i32 @llvm.eh.typeid.for.p0(ptr) #1

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) uwtable
define internal i32 @"Filters:Run (int) filter 0"(ptr captures(none) initializes((8, 16)) %0, ptr %1) #2 {
BB0:
  %t1 = getelementptr inbounds nuw i8, ptr %0, i64 16
  %t2 = getelementptr inbounds nuw i8, ptr %0, i64 8
  store atomic ptr %1, ptr %t2 unordered, align 8
  %t3 = load atomic i32, ptr %t1 unordered, align 8
  %t4 = icmp sgt i32 %t3, 0
  %t5 = zext i1 %t4 to i32
  ret i32 %t5
}

attributes #0 = { noinline uwtable "probe-stack"="inline-asm" }
attributes #1 = { nofree nosync nounwind memory(none) }
attributes #2 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) uwtable "probe-stack"="inline-asm" }

!llvm.module.flags = !{!0, !1, !2}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !{i32 7, !"monocc.write-barriers", i32 1}
