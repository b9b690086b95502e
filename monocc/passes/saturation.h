#pragma once

namespace llvm {
class PassBuilder;
}

namespace monocc {

/// Makes the builder's pipelines turn a sum or a difference that is clamped to a narrower type, such as
/// `(byte)Math.Min(a + b, 255)`, into a saturating operation on that type.
void recogniseSaturation(llvm::PassBuilder &builder);

} // namespace monocc
