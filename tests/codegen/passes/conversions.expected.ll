define <8 x i32> @floats(<8 x float> %value) {
  %1 = fcmp ord <8 x float> %value, %value
  %2 = select <8 x i1> %1, <8 x float> %value, <8 x float> zeroinitializer
  %3 = fcmp ogt <8 x float> %2, splat (float 0xC1E0000000000000)
  %4 = select <8 x i1> %3, <8 x float> %2, <8 x float> splat (float 0xC1E0000000000000)
  %5 = fcmp olt <8 x float> %4, splat (float 0x41E0000000000000)
  %6 = fptosi <8 x float> %4 to <8 x i32>
  %7 = select <8 x i1> %5, <8 x i32> %6, <8 x i32> splat (i32 2147483647)
  ret <8 x i32> %7
}

define <4 x i32> @doubles(<4 x double> %value) {
  %1 = fcmp ord <4 x double> %value, %value
  %2 = select <4 x i1> %1, <4 x double> %value, <4 x double> zeroinitializer
  %3 = fcmp ogt <4 x double> %2, splat (double 0xC1E0000000000000)
  %4 = select <4 x i1> %3, <4 x double> %2, <4 x double> splat (double 0xC1E0000000000000)
  %5 = fcmp olt <4 x double> %4, splat (double 0x41DFFFFFFFC00000)
  %6 = select <4 x i1> %5, <4 x double> %4, <4 x double> splat (double 0x41DFFFFFFFC00000)
  %7 = fptosi <4 x double> %6 to <4 x i32>
  ret <4 x i32> %7
}

define i64 @scalar(float %value) {
  %1 = insertelement <4 x float> poison, float %value, i64 0
  %2 = call i64 @llvm.x86.sse.cvttss2si64(<4 x float> %1)
  %3 = icmp eq i64 %2, -9223372036854775808
  br i1 %3, label %4, label %5, !prof !0

4:                                                ; preds = %0
  %result = call i64 @llvm.fptosi.sat.i64.f32(float %value)
  br label %5

5:                                                ; preds = %0, %4
  %6 = phi i64 [ %2, %0 ], [ %result, %4 ]
  ret i64 %6
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.fptosi.sat.i64.f32(float) #0

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x i32> @llvm.fptosi.sat.v4i32.v4f64(<4 x double>) #0

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <8 x i32> @llvm.fptosi.sat.v8i32.v8f32(<8 x float>) #0

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare i64 @llvm.x86.sse.cvttss2si64(<4 x float>) #1

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }

!0 = !{!"branch_weights", i32 1, i32 1048575}
