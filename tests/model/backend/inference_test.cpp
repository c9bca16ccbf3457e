#include "model/analysis/shape_inference.h"
#include "model/analysis/summary/cost.h"
#include "model/backend/server.h"
#include "model/base/ipc/serialization.h"
#include "model/io/model/model_format.h"
#include "model/io/tensor/read.h"
#include "model/ir/draft.h"
#include "model/ir/shapes/input_shapes.h"
#include "model/ir/shapes/shapes.h"
#include "model/runtime/inputs.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"

namespace lapidary::test {
namespace {

QString formatInferredShape(const Model& model, std::string_view name)
{
    return formatShape(getInferredShapes(model).type(model.index().find(name)).shape);
}

/// Infers shapes without a worker process, as starting one for each of thousands of valid models is too slow.
Shapes inferShapesInProcess(const Model& model)
{
    return deserializeAs<Shapes>(
        serveInference(serialize(serializeSkeletonForWorker(model), std::vector<NodeId>(), std::string()), {}));
}

/// Clears the declared output types and value_info, so that inference cannot use them.
Model removeOutputShapes(const Model& model)
{
    return model.applyMutation([](Draft& draft) {
        for (onnx::ValueInfoProto& output : *draft.graph()->mutable_output())
            output.clear_type();
        draft.graph()->clear_value_info();
    });
}

std::optional<Tensor> readPublishedTensor(const QString& modelPath, const char* prefix, size_t position)
{
    const QString path =
        QFileInfo(modelPath).dir().filePath(QStringLiteral("test_data_set_0/%1_%2.pb").arg(prefix).arg(position));
    const Result<TensorFile> file = catchErrors([&] { return readTensorFile(path); });
    return file && file->runtimeValue.isTensor() ? std::optional(file->runtimeValue.tensor) : std::nullopt;
}

enum class Variant { AsPublished, SymbolicInputs, ConstantInputs };

Model makeModelVariant(const Model& model, const QString& path, Variant variant, std::map<std::string, Dim>& sizes)
{
    return removeOutputShapes(model).applyMutation([&](Draft& draft) {
        for (const auto& [position, id] : std::views::enumerate(model.index().getRequiredInputs())) {
            onnx::ValueInfoProto& input = *std::ranges::find(*draft.graph()->mutable_input(),
                                                             model.index().value(id).name, &onnx::ValueInfoProto::name);
            const std::optional<Tensor> tensor = readPublishedTensor(path, "input", position);
            if (!tensor || !input.type().has_tensor_type())
                continue;
            if (variant == Variant::ConstantInputs) {
                onnx::NodeProto& constant = *draft.graph()->add_node();
                constant.set_op_type("Constant");
                constant.add_output(input.name());
                onnx::AttributeProto& value = *constant.add_attribute();
                value.set_name("value");
                value.set_type(onnx::AttributeProto::TENSOR);
                draft.setTensor(*value.mutable_t(), *tensor);
                auto& nodes = *draft.graph()->mutable_node();
                std::rotate(nodes.pointer_begin(), nodes.pointer_end() - 1, nodes.pointer_end());
                input.set_name(input.name() + "_unused");
            }
            for (auto&& [dim, size] : std::views::zip(
                     *input.mutable_type()->mutable_tensor_type()->mutable_shape()->mutable_dim(), tensor->dims)) {
                if (variant == Variant::SymbolicInputs)
                    dim.set_dim_param("s" + std::to_string(sizes.size()));
                if (dim.has_dim_param())
                    sizes[dim.dim_param()] = {size};
            }
        }
    });
}

} // namespace

class InferenceTest : public QObject {
    Q_OBJECT

private slots:
    void inferShapesMatchesPublishedOutputs_data()
    {
        QTest::addColumn<Variant>("variant");
        QTest::newRow("as published") << Variant::AsPublished;
        QTest::newRow("symbolic inputs") << Variant::SymbolicInputs;
        QTest::newRow("constant inputs") << Variant::ConstantInputs;
    }

    void inferShapesMatchesPublishedOutputs()
    {
        QFETCH(const Variant, variant);
        QStringList mismatches;
        int staticOutputCount = 0;
        int outputs = 0;
        for (const QString& path : listOnnxTestModels()) {
            const Model original = getValueOrThrow(loadModel(path));
            if (variant == Variant::ConstantInputs &&
                original.index().opset("") < 9) // Constant supports only floats below opset 9
                continue;
            std::map<std::string, Dim> sizes;
            const Model model = makeModelVariant(original, path, variant, sizes);
            const Shapes shapes = inferShapesInProcess(model);
            const Symbols symbols(model.index());
            for (const auto& [position, id] : std::views::enumerate(model.index().scope(mainScope).outputs)) {
                const std::optional<Tensor> expected = readPublishedTensor(path, "output", position);
                ValueType type = shapes.type(id);
                if (!expected || type.kind != TypeKind::Tensor)
                    continue;
                for (Dim& dim : type.shape ? std::span(*type.shape) : std::span<Dim>())
                    dim = symbols.substitute(dim, sizes);
                if (areTypesIncompatible(type, {TypeKind::Tensor, 0, makeStaticShape(expected->dims)}))
                    mismatches << QFileInfo(path).dir().dirName() + ": " + formatType(shapes.type(id)) + " for " +
                                      describe(*expected);
                staticOutputCount += getStaticDims(type.shape) ? 1 : 0;
                ++outputs;
            }
        }
        qInfo("%d of %d outputs have a complete shape", staticOutputCount, outputs);
        QVERIFY2(mismatches.isEmpty(), qPrintable(mismatches.join(u'\n')));
        QCOMPARE_GT(staticOutputCount, outputs * 3 / 4);
    }

    void inferShapesPropagatesShapeArithmetic()
    {
        const Model model = parseModel(R"(g (float[batch,seq,12] x, float[1,1,H,8] image) => (float[?,?] y)
            <int64[1] zero = {0}, int64[1] one = {1}, int64[1] rest = {-1}> {
            s = Shape(x) b = Gather(s, zero) n = Gather(s, one) rows = Mul(b, n)
            target = Concat <axis = 0> (rows, rest) y = Reshape(x, target)
            half = MaxPool <kernel_shape = [3, 3], strides = [2, 2], pads = [1, 1, 1, 1]> (image) })");
        QCOMPARE(formatInferredShape(model, "y"), "batch*seq×12");
        QCOMPARE(formatInferredShape(model, "half"), "1×1×(H + 1)//2×4");
    }

    void inferShapesCoversSubgraphsFunctionsAndContribOperators()
    {
        const Model model = makeBranchingModel();
        QCOMPARE(formatInferredShape(setInputShapes(model, {{model.index().find("x"), {{{}, "N"}, {4}}}}), "y"), "N×4");
        QCOMPARE(
            formatInferredShape(parseModel("g (float[N,4,3] x) => (float[?,?,?] y) { a = com.microsoft.Gelu(x) y = "
                                           "com.microsoft.FusedMatMul <transB = 1> (a, a) }"),
                                "y"),
            "N×4×4");
    }

    void formatUnknownReasonNamesSourceNode()
    {
        const Model model = parseModel("g (float[4] x) => (int64[?,?] y) { [find] a = NonZero(x) y = Neg(a) }");
        QVERIFY(formatUnknownReason(model.index(), getInferredShapes(model).values[model.index().find("y")])
                    .contains("`find`"));
    }

    void inferShapesContinuesAfterUntypedInput()
    {
        const Model model =
            parseModel("g (float[2,2] x) => (float[?,?] y, float[?,?] z) { a = com.microsoft.NoSuchOp(x) y "
                       "= EyeLike <dtype = 1> (a) z = Neg(x) }");
        QCOMPARE(formatInferredShape(model, "z"), "2×2");
    }

    void costCounterUsesInferredShapes()
    {
        const Model model =
            parseModel("g (float[N,3,8,8] x) => (float[N,4,6,5] y) { c = Conv(x, w) y = MatMul(c, m) z = NonZero(y) }",
                       {makeRandomTensor("w", {4, 3, 3, 3}), makeRandomTensor("m", {6, 5})});
        const Shapes shapes = getInferredShapes(model);
        CostCounter counter(model.index(), shapes);
        QCOMPARE(counter.formatAssumedSizes(), "N = 1");
        QCOMPARE(counter.computeNodeCost(0).multiplyAccumulates, 4 * 6 * 6 * 27);
        QCOMPARE(counter.computeNodeCost(1).multiplyAccumulates, 4 * 6 * 5 * 6);
        QCOMPARE(counter.computeNodeCost(1).activationBytes, 4 * 6 * 5 * 4);
        QCOMPARE(counter.computeNodeCost(2).unknownNodes, 1);
    }
};

const bool inferenceSuite = addSuite<InferenceTest>();

} // namespace lapidary::test

#include "inference_test.moc"
