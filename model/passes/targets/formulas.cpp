#include "model/passes/targets/graph_emitter.h"

namespace lapidary {

std::span<const Formula> getFormulas()
{
    // Number() casts a boolean. Exponents are never positive, except where an overflow gives the correct limit.
    static const std::vector<Formula> formulas{
        {"HardSwish", 1, "Mul(a, Clip(Add(Mul(a, 0.16666666666666667), 0.5), 0, 1))"},
        {"HardSigmoid", 1, "Clip(Add(Mul(a, alpha), beta), 0, 1)"},
        {"Mish", 1, "Mul(a, Tanh(Softplus(a)))"},
        {"Swish", 1, "Mul(a, Sigmoid(Mul(a, alpha)))"},
        {"Softplus", 1, "Add(Relu(a), Log(Add(Exp(Neg(Abs(a))), 1)))"},
        {"Softsign", 1, "Div(a, Add(Abs(a), 1))"},
        {"Sigmoid", 1, "Reciprocal(Add(Exp(Neg(a)), 1))"},
        {"Sigmoid", 1, "Add(Mul(Tanh(Mul(a, 0.5)), 0.5), 0.5)"},
        {"Tanh", 1, "Sub(Mul(Sigmoid(Mul(a, 2)), 2), 1)"},
        {"LeakyRelu", 1, "Sub(Relu(a), Mul(Relu(Neg(a)), alpha))"},
        {"PRelu", 2, "Sub(Relu(a), Mul(Relu(Neg(a)), b))"},
        {"Elu", 1, "Add(Relu(a), Mul(Sub(Exp(Neg(Relu(Neg(a)))), 1), alpha))"},
        {"Selu", 1, "Mul(Add(Relu(a), Mul(Sub(Exp(Neg(Relu(Neg(a)))), 1), alpha)), gamma)"},
        {"Celu", 1, "Add(Relu(a), Mul(Sub(Exp(Div(Neg(Relu(Neg(a))), alpha)), 1), alpha))"},
        {"ThresholdedRelu", 1, "Mul(a, Number(Greater(a, alpha)))"},
        {"Relu", 1, "Max(a, 0)", true},
        {"Relu", 1, "Clip(a, 0)"},
        {"Clip", 3, "Min(Max(a, b), c)", true},
        {"Clip", 2, "Max(a, b)", true},
        {"Max", 2, "Where(Greater(a, b), a, b)", true},
        {"Max", 2, "Neg(Min(Neg(a), Neg(b)))"},
        {"Max", 2, "Add(Relu(Sub(a, b)), b)"},
        {"Min", 2, "Neg(Max(Neg(a), Neg(b)))", true},
        {"Abs", 1, "Max(a, Neg(a))", true},
        {"Abs", 1, "Add(Relu(a), Relu(Neg(a)))"},
        {"Sign", 1, "Sub(Number(Greater(a, 0)), Number(Less(a, 0)))", true},
        {"Neg", 1, "Mul(a, -1)", true},
        {"Neg", 1, "Sub(0, a)", true},
        {"Sub", 2, "Add(a, Neg(b))", true},
        {"Div", 2, "Mul(a, Reciprocal(b))"},
        {"Reciprocal", 1, "Div(1, a)"},
        {"Reciprocal", 1, "Pow(a, -1)"},
        {"Sqrt", 1, "Pow(a, 0.5)"},
        {"Ceil", 1, "Neg(Floor(Neg(a)))"},
        {"Floor", 1, "Neg(Ceil(Neg(a)))"},
        {"Sin", 1, "Cos(Sub(a, 1.5707963267948966))"},
        {"Cos", 1, "Sin(Add(a, 1.5707963267948966))"},
        {"Tan", 1, "Div(Sin(a), Cos(a))"},
        {"Sinh", 1, "Mul(Sub(Exp(a), Exp(Neg(a))), 0.5)"},
        {"Cosh", 1, "Mul(Add(Exp(a), Exp(Neg(a))), 0.5)"},
        {"Greater", 2, "Less(b, a)", true},
        {"Less", 2, "Greater(b, a)", true},
        {"GreaterOrEqual", 2, "Or(Greater(a, b), Equal(a, b))", true},
        {"LessOrEqual", 2, "Or(Less(a, b), Equal(a, b))", true},
        {"IsNaN", 1, "Not(Equal(a, a))"},
        {"Not", 1, "Less(Number(a), 1)", true},
        {"And", 2, "Greater(Mul(Number(a), Number(b)), 0)", true},
        {"Or", 2, "Greater(Add(Number(a), Number(b)), 0)", true},
        {"Xor", 2, "Equal(Add(Number(a), Number(b)), 1)", true},
    };
    return formulas;
}

} // namespace lapidary
