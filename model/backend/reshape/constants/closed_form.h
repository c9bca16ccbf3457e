#pragma once

#include "model/backend/reshape/axis_layouts.h"
#include "model/backend/reshape/constants/forms.h"

namespace lapidary {

struct ClosedFormFit {
    ClosedForm form; ///< Empty if none fits.
    /// The form reproduces the constant, but a channel that it keeps fixed may be relative to the size.
    bool isAmbiguous = false;
};

/// Finds a formula for the elements of `table`, whose dims are the original values of `sizes`. A flattened or
/// concatenated axis may have a formula for each of its parts. See SizedConstant for `siblings`.
ClosedFormFit fitClosedForm(const BuiltTensor& table, const Sizes& sizes, std::vector<BuiltTensor> siblings,
                            const AxisLayouts& layouts, const DimensionChangeSet& changes);

/// The relative rounding error of `type`; 0 for an integer type.
double getEpsilon(ElementType type);

} // namespace lapidary
