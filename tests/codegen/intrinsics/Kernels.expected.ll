@monocc_local = external local_unnamed_addr addrspace(3) global [0 x i8], align 16

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

; Function Attrs: cold noreturn nounwind memory(inaccessiblemem: write)
declare void @llvm.trap() #2

; Function Attrs: convergent nounwind
define ptx_kernel void @Copy(ptr addrspace(1) writeonly captures(none) %arg_to, i32 %arg_to1, i32 %arg_from, i32 %arg_from2) #3 {
BB0:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %t1 = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %t2 = icmp ult i32 %t1, %arg_to1
  br i1 %t2, label %BB2, label %BB1

BB1:                                              ; preds = %BB0
  call void @llvm.trap()
  unreachable

BB2:                                              ; preds = %BB0
  %t3 = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %t4 = icmp ult i32 %t3, %arg_from2
  br i1 %t4, label %BB4, label %BB3

BB3:                                              ; preds = %BB2
  call void @llvm.trap()
  unreachable

BB4:                                              ; preds = %BB2
  %t5 = zext nneg i32 %t1 to i64
  %t6 = getelementptr inbounds nuw i32, ptr addrspace(1) %arg_to, i64 %t5
  %t7 = sext i32 %arg_from to i64
  %t8 = getelementptr i8, ptr addrspace(3) @monocc_local, i64 %t7
  %t9 = zext nneg i32 %t3 to i64
  %t10 = getelementptr inbounds nuw i32, ptr addrspace(3) %t8, i64 %t9
  %t11 = load i32, ptr addrspace(3) %t10, align 4, !tbaa !1
  store i32 %t11, ptr addrspace(1) %t6, align 4, !tbaa !1
  ret void
}

attributes #0 = { convergent nocallback nounwind }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { cold noreturn nounwind memory(inaccessiblemem: write) }
attributes #3 = { convergent nounwind "target-cpu"="sm_70" }

!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{!2, !2, i64 0}
!2 = !{!"number", !3, i64 0}
!3 = !{!"any", !4, i64 0}
!4 = !{!"monocc"}
