@"import NativeCalls/Native:abs (int)" = external hidden global [8 x i8], align 8
@"import NativeCalls/Native:grow (Pair,Large)" = external hidden global [8 x i8], align 8

; Function Attrs: uwtable
define monocc i32 @"NativeCalls:Scalar (int)"(i32 %arg_value) #0 {
BB0:
  %t1 = load atomic ptr, ptr @"import NativeCalls/Native:abs (int)" unordered, align 8, !tbaa !2
  %t2 = icmp eq ptr %t1, null
  br i1 %t2, label %BB1, label %BB2

BB1:                                              ; preds = %BB0
  %t3 = call monocc ptr @"[Monocc.Runtime]Monocc.Runtime.NativeLibraries:Bind ([Monocc.Runtime]Monocc.Runtime.NativeImportRecord*)"(ptr nonnull @"import NativeCalls/Native:abs (int)")
  br label %BB2

BB2:                                              ; preds = %BB0, %BB1
  %t4 = phi ptr [ %t3, %BB1 ], [ %t1, %BB0 ]
  %t5 = call i32 %t4(i32 %arg_value)
  ret i32 %t5
}

declare monocc ptr @"[Monocc.Runtime]Monocc.Runtime.NativeLibraries:Bind ([Monocc.Runtime]Monocc.Runtime.NativeImportRecord*)"(ptr)

; Function Attrs: uwtable
define monocc void @"NativeCalls:Structs (Pair,Large)"(i32 %arg_step, double %arg_step1, ptr readonly captures(none) %arg_shape, ptr writeonly captures(none) initializes((0, 72)) %0) #0 {
BB0:
  %t1 = alloca [72 x i8], align 8
  %t2 = alloca [72 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(72) %t1, ptr noundef nonnull align 8 dereferenceable(72) %arg_shape, i64 72, i1 false)
  %t3 = load atomic ptr, ptr @"import NativeCalls/Native:grow (Pair,Large)" unordered, align 8, !tbaa !2
  %t4 = icmp eq ptr %t3, null
  br i1 %t4, label %BB1, label %BB2

BB1:                                              ; preds = %BB0
  %t5 = call monocc ptr @"[Monocc.Runtime]Monocc.Runtime.NativeLibraries:Bind ([Monocc.Runtime]Monocc.Runtime.NativeImportRecord*)"(ptr nonnull @"import NativeCalls/Native:grow (Pair,Large)")
  br label %BB2

BB2:                                              ; preds = %BB0, %BB1
  %t6 = phi ptr [ %t5, %BB1 ], [ %t3, %BB0 ]
  %t7 = zext i32 %arg_step to i64
  call void %t6(ptr nonnull sret([72 x i8]) %t2, i64 %t7, double %arg_step1, ptr nonnull byval([72 x i8]) align 8 %t1)
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(72) %0, ptr noundef nonnull align 8 dereferenceable(72) %t2, i64 72, i1 false)
  ret void
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1

attributes #0 = { uwtable "probe-stack"="inline-asm" }
attributes #1 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !{!3, !3, i64 0}
!3 = !{!"any", !4, i64 0}
!4 = !{!"monocc"}
