; pass: conversions
; A vector is clamped as a whole. A scalar takes the saturating conversion only if the plain one gives the least integer.

define <8 x i32> @floats(<8 x float> %value) {
  %result = call <8 x i32> @llvm.fptosi.sat.v8i32.v8f32(<8 x float> %value)
  ret <8 x i32> %result
}

define <4 x i32> @doubles(<4 x double> %value) {
  %result = call <4 x i32> @llvm.fptosi.sat.v4i32.v4f64(<4 x double> %value)
  ret <4 x i32> %result
}

define i64 @scalar(float %value) {
  %result = call i64 @llvm.fptosi.sat.i64.f32(float %value)
  ret i64 %result
}
