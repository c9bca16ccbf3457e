#include "tests/model/edits/random_graph.h"

#include "model/tensor/payload.h"
#include "tests/support/models.h"

#include <random>

namespace lapidary::test {
namespace {

class GraphWriter {
public:
    explicit GraphWriter(unsigned seed) : m_random(seed) {}

    /// Generates `count` nodes that consume `values` and produce `prefix`0, `prefix`1 and so on.
    std::string generateNodes(std::vector<std::string> values, const std::string& prefix, int count, int depth,
                              int functionCount)
    {
        std::string text;
        for (int i = 0; i < count; ++i) {
            const std::string output = prefix + std::to_string(i);
            const std::string name = m_random() % 3 == 0 ? "" : "[n_" + output + "] ";
            text += name + output + " = " + generateOperation(values, prefix, depth, functionCount) + '\n';
            values.push_back(output);
        }
        return text;
    }

private:
    std::string generateOperation(std::vector<std::string> values, const std::string& prefix, int depth,
                                  int functionCount)
    {
        const std::string a = values[values.size() - 1 - m_random() % 2];
        const std::string b = values[m_random() % values.size()];
        const std::string innerPrefix = prefix + 'i';
        const bool isInFunction = prefix.starts_with('f');
        switch (m_random() % (depth > 0 ? 10 : 7)) {
        case 0:
            return std::format("Relu({})", a);
        case 1:
            return std::format("Identity({})", a);
        case 2:
            return std::format("LeakyRelu <alpha = 0.25> ({})", a);
        case 3:
            return std::format("Mul({}, {})", a, isInFunction ? b : m_random() % 2 == 0 ? "w0" : "w1");
        case 4:
            return std::format("Add({}, {})", a, isInFunction ? b : "sparse");
        case 5:
            if (functionCount > 0)
                return std::format("local.F{}(c, {}, {})", m_random() % functionCount, a, b);
            [[fallthrough]];
        case 6:
            return std::format("Sub({}, {})", a, b);
        case 7: {
            values.push_back(innerPrefix + "_carried");
            return std::format(
                "Loop(trips, , {0}) <body = body (int64 {1}_trip, bool {1}_goes, float[N,4,8,8] {1}_carried)"
                " => (bool {1}_on, float[N,4,8,8] {1}1) {{ {1}_on = Identity({1}_goes) {2} }}>",
                a, innerPrefix, generateNodes(values, innerPrefix, 2, depth - 1, functionCount));
        }
        default:
            const std::string thenBody = generateNodes(values, innerPrefix, 2, depth - 1, functionCount);
            const std::string elseBody = generateNodes(values, innerPrefix, 2, depth - 1, functionCount);
            return std::format("If(c) <then_branch = t () => (float[N,4,8,8] {0}1) {{ {1} }}, else_branch = e () => "
                               "(float[N,4,8,8] {0}1) {{ {2} }}>",
                               innerPrefix, thenBody, elseBody);
        }
    }

    std::mt19937 m_random;
};

} // namespace

Model makeRandomGraph(unsigned seed)
{
    GraphWriter writer(seed);
    std::string text = "g (bool c, float[N,4,8,8] x0, float[N,4,8,8] x1) => (float[N,4,8,8] v7, float[N,4,8,8] v5) "
                       "<int64 trips = {2}> {" +
                       writer.generateNodes({"x0", "x1"}, "v", 9, 2, 2) + "dead = local.F0(c, x0, x1) }";
    for (const int function : {0, 1})
        text += std::format(R"(<domain: "local", opset_import: ["" : 17, "local" : 1]> F{} (c, p, q) => (f2) {{ {} }})",
                            function, writer.generateNodes({"p", "q"}, "f", 3, 0, function));

    onnx::ModelProto model = parseProto(text, {makeRandomTensor("w0", {4, 8, 8}, seed),
                                               makeRandomTensor("w1", {8}, seed + 1), makeRandomTensor("scale", {})});
    onnx::SparseTensorProto& sparse = *model.mutable_graph()->add_sparse_initializer();
    *sparse.mutable_values() = toProto(makeRandomTensor("sparse", {2}));
    *sparse.mutable_indices() = toProto(makeTensor<std::int64_t>({}, onnx::TensorProto::INT64, {2}, {1, 6}));
    sparse.add_dims(8);
    onnx::TensorAnnotation& annotation = *model.mutable_graph()->add_quantization_annotation();
    annotation.set_tensor_name("v5");
    annotation.add_quant_parameter_tensor_names()->set_key("SCALE_TENSOR");
    annotation.mutable_quant_parameter_tensor_names(0)->set_value("scale");
    return Model(Skeleton(model));
}

} // namespace lapidary::test
