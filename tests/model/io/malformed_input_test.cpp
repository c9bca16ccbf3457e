#include "model/analysis/checker.h"
#include "model/analysis/diff/comparison.h"
#include "model/analysis/shape_inference.h"
#include "model/analysis/summary/cost.h"
#include "model/base/wire.h"
#include "model/io/model/model_format.h"
#include "model/ir/model.h"
#include "model/layout/group_tree.h"
#include "tests/fuzz/targets.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"
#include "tests/support/sweeps.h"

#include <QRandomGenerator>

namespace lapidary::test {
namespace {

std::string mutateBytes(std::string bytes, QRandomGenerator& random)
{
    for (int changes = 1 + random.bounded(3); changes > 0 && !bytes.empty(); --changes) {
        // Half of the mutations are in the first 96 bytes, which contain the headers.
        const size_t offset =
            random.bounded(static_cast<quint32>(random.bounded(2) ? bytes.size() : std::min<size_t>(bytes.size(), 96)));
        const size_t length = 1 + random.bounded(12);
        switch (random.bounded(5)) {
        case 0:
            bytes[offset] = static_cast<char>(random.bounded(256));
            break;
        case 1:
            bytes.erase(offset, length);
            break;
        case 2:
            bytes.insert(offset, bytes.substr(random.bounded(static_cast<quint32>(bytes.size())), length));
            break;
        case 3:
            bytes.insert(offset, length, "9\xff(,\"0"[random.bounded(6)]);
            break;
        default:
            bytes.resize(offset);
        }
    }
    return bytes;
}

/// Injects one random error typical of manual or scripted model editing.
void injectGraphError(onnx::GraphProto& graph, QRandomGenerator& random)
{
    const auto pickItem = [&](auto* items) {
        return items->empty() ? items->Add() : items->Mutable(random.bounded(items->size()));
    };
    const std::int64_t boundaryValue =
        std::array<std::int64_t, 5>{0, -1, 7, -100, std::int64_t{1} << 62}[random.bounded(5)];
    onnx::NodeProto& node = *pickItem(graph.mutable_node());
    onnx::TypeProto& type = *pickItem(graph.mutable_input())->mutable_type();
    switch (random.bounded(12)) {
    case 0:
        node.clear_input();
        break;
    case 1:
        node.clear_output();
        break;
    case 2:
        node.clear_attribute();
        break;
    case 3:
        *pickItem(node.mutable_input()) = "";
        break;
    case 4:
        *pickItem(node.mutable_input()) = *pickItem(node.mutable_output());
        break;
    case 5:
        node.add_input("nowhere");
        break;
    case 6:
        pickItem(node.mutable_attribute())->set_i(boundaryValue);
        break;
    case 7:
        *pickItem(node.mutable_attribute())->mutable_ints()->Add() = boundaryValue;
        break;
    case 8:
        type.Clear();
        break;
    case 9:
        type.mutable_tensor_type()->mutable_shape()->clear_dim();
        break;
    case 10:
        pickItem(type.mutable_tensor_type()->mutable_shape()->mutable_dim())->set_dim_value(boundaryValue);
        break;
    default:
        type.mutable_tensor_type()->set_elem_type(random.bounded(40));
    }
}

} // namespace

class MalformedInputTest : public QObject {
    Q_OBJECT

private slots:
    void parsersHandleMutatedInput()
    {
        QRandomGenerator random(1);
        for (const auto& [name, target] : getFuzzTargets()) {
            for (int iteration = 0; iteration < (isThorough() ? 100'000 : 4000); ++iteration) {
                const std::string bytes = mutateBytes(target.seeds[iteration % target.seeds.size()], random);
                QVERIFY_THROWS_NO_EXCEPTION(target.parseBytes(bytes));
            }
        }
    }

    void checkModelHandlesInjectedGraphError()
    {
        QRandomGenerator random(2);
        int modelCount = 0;
        int invalidModelCount = 0;
        for (const QString& path : samplePaths(listOnnxTestModels(), 12)) {
            const Model original = getValueOrThrow(loadModel(path));
            const Skeleton skeleton(original.skeleton());
            injectGraphError(*skeleton->mutable_graph(), random);
            const Model model(Skeleton(*skeleton), original.sources());
            const Result<Shapes> shapes = catchErrors([&] { return getInferredShapes(model); });
            QVERIFY2(shapes, qPrintable(path + ": " + shapes.error_or(Diagnostic()).message));
            invalidModelCount += countErrors(checkModel(model, *shapes)) > 0 ? 1 : 0;
            CostCounter counter(model.index(), *shapes);
            GroupTree(model).sumByGroup([&](NodeId id) { return counter.computeNodeCost(id); });
            const auto sharedShapes = std::make_shared<Shapes>(*shapes);
            for (const Change& change : compare({model, sharedShapes}, {model, sharedShapes}).changes)
                QFAIL(qPrintable(
                    QStringList({path, getKindName(change.kind), change.name, change.before.text, change.after.text})
                        .join(" | ")));
            ++modelCount;
        }
        qInfo("%d of %d mistaken models have errors", invalidModelCount, modelCount);
        QCOMPARE_GT(invalidModelCount, modelCount / 2);
    }

    void loadModelRejectsModelBeyondLimits()
    {
        std::string nodes;
        for (int i = 0; i <= nodeLimit; ++i)
            nodes += encodeWireHeader(onnx::GraphProto::kNodeFieldNumber, 0);
        const std::string tooManyNodes =
            "\x08\x08" + encodeWireHeader(onnx::ModelProto::kGraphFieldNumber, nodes.size()) + nodes;
        VERIFY_ERROR_NAMING(loadModel(writeFile("crowded.onnx", tooManyNodes)), LimitExceeded, "1,000,000");

        const Model highRankModel = parseModel("g () => (float y) { y = Neg(w) }",
                                               {makeRandomTensor("w", std::vector<std::int64_t>(rankLimit + 1, 1))});
        VERIFY_ERROR_NAMING(loadModel(writeFile("wide.onnx", getModelBytes(highRankModel))), LimitExceeded, "65");

        std::string nested;
        for (int level = 0; level < 200; ++level) {
            for (const int field :
                 {int{onnx::AttributeProto::kGFieldNumber}, int{onnx::NodeProto::kAttributeFieldNumber},
                  int{onnx::GraphProto::kNodeFieldNumber}})
                nested.insert(0, encodeWireHeader(field, nested.size()));
        }
        nested.insert(0, "\x08\x08" + encodeWireHeader(onnx::ModelProto::kGraphFieldNumber, nested.size()));
        VERIFY_ERROR(loadModel(writeFile("nested.onnx", nested)), LimitExceeded);
    }

    void inferShapesRejectsExponentialCallExpansion()
    {
        std::string text = "g (float[2] x) => (float[2] y) { y = local.F0(x) }";
        for (int level = 0; level < 60; ++level)
            text += std::format(
                R"( <domain: "local", opset_import: ["" : 17, "local" : 1]> F{0} (a) => (c) {{ b = local.F{1}(a) c = local.F{1}(b) }})",
                level, level + 1);
        VERIFY_ERROR(catchErrors([&] { return getInferredShapes(parseModel(text)); }), LimitExceeded);
    }
};

const bool malformedInputSuite = addSuite<MalformedInputTest>();

} // namespace lapidary::test

#include "malformed_input_test.moc"
