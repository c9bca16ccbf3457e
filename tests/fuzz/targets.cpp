#include "tests/fuzz/targets.h"

#include "model/analysis/checker.h"
#include "model/base/output_file.h"
#include "model/base/wire.h"
#include "model/edits/descriptor.h"
#include "model/edits/recipe.h"
#include "model/io/model/binary_format.h"
#include "model/io/model/save.h"
#include "model/io/tensor/npy.h"
#include "model/io/tensor/read.h"
#include "model/ir/shapes/shape_text.h"
#include "model/ir/symbolic/expr.h"
#include "model/ir/traversal.h"
#include "model/tensor/elements.h"
#include "tests/support/models.h"

namespace lapidary::test {
namespace {

void readLastElements(const Tensor& tensor)
{
    for (std::int64_t i = 0; i < std::min<std::int64_t>(tensor.count(), 4); ++i)
        formatElement(tensor, tensor.count() - 1 - i);
}

void parseWire(std::string_view bytes)
{
    const Skeleton skeleton;
    for (const SkippedPayload& skipped : readBinary(makeOwnedBytes(std::string(bytes)), *skeleton))
        storePayload(*skipped.tensor, skipped.payload);
    const Model model{Skeleton(*skeleton)};
    checkModel(model, getDeclaredShapes(model));
    forEachTensor(model.skeleton(), [&](const onnx::TensorProto& tensor) { readLastElements(model.tensor(tensor)); });
    getModelBytes(model);
}

std::vector<std::string> makeWireSeeds()
{
    onnx::ModelProto typed = parseProto("g (seq(float[N]) s) => (int64[600] v) <int64[600] v = {1}> {}");
    typed.mutable_graph()->mutable_initializer(0)->mutable_int64_data()->resize(600, 300);
    return {getModelBytes(makeBranchingModel()), typed.SerializeAsString(),
            getModelBytes(parseModel("g () => (float[260] y) { y = Neg(w) }", {makeRandomTensor("w", {260})}))};
}

std::vector<std::string> makeNpySeeds()
{
    std::vector<std::string> seeds;
    for (const Tensor& tensor :
         {makeRandomTensor({}, {2, 3}), makeTensorFromTexts(onnx::TensorProto::STRING, {2}, {"a", "bc"})}) {
        StringSink sink;
        writeNpy(tensor, sink);
        seeds.push_back(sink.text);
    }
    seeds.push_back(QByteArray(seeds[0]).replace("False", "True ").replace('<', '>').toStdString());
    return seeds;
}

void parseTable(std::string_view bytes)
{
    const ElementType type = getElementTypes()[bytes.size() % getElementTypes().size()].type;
    readLastElements(readTableText(std::string(bytes), {.type = type}).runtimeValue.tensor);
}

void parseShapeText(std::string_view bytes)
{
    if (const std::optional<Expr> expr = parseExpr(bytes))
        expr->text();
    formatShape(getValueOrThrow(parseShape(QString::fromUtf8(bytes), Shape(2))));
}

void parseRecipe(std::string_view bytes)
{
    recipeToText(recipeFromText(QByteArray(bytes)));
}

std::vector<std::string> makeRecipeSeeds()
{
    std::vector<std::string> seeds{
        R"({"lapidary_recipe": 1, "steps": [{"edit": "rename", "names": [{"from": "a", "to": "b"}]},
        {"edit": "reshape", "inputs": [{"name": "x", "value": "N,3"}], "force": true}]})"};
    for (const EditDescriptor& descriptor : listEditDescriptors())
        seeds.push_back(recipeToText({{editFromJson({{"edit", descriptor.name}})}}).toStdString());
    return seeds;
}

FuzzTarget makeFuzzTarget(void (*parseBytes)(std::string_view), std::vector<std::string> seeds)
{
    const auto parseIgnoringErrors = [parseBytes](std::string_view bytes) {
        try {
            parseBytes(bytes);
        } catch (const DiagnosticError&) {
            return;
        } catch (const WireError&) {
            return;
        }
    };
    return {parseIgnoringErrors, std::move(seeds)};
}

} // namespace

const std::map<std::string, FuzzTarget>& getFuzzTargets()
{
    static const std::map<std::string, FuzzTarget> targets{
        {"wire", makeFuzzTarget(parseWire, makeWireSeeds())},
        {"npy",
         makeFuzzTarget([](std::string_view bytes) { readLastElements(readNpy(makeOwnedBytes(std::string(bytes)))); },
                        makeNpySeeds())},
        {"csv", makeFuzzTarget(parseTable, {"1,2\n3,4\n", "\xef\xbb\xbfTitle\r\na;b\r\n1,5;\"2,5\"\r\n\r\nnan;-inf\r\n",
                                            "[[1 2]\n [3 4]]", "1+2j\t(3-1e5j)"})},
        {"shape", makeFuzzTarget(parseShapeText,
                                 {"1,3,H,W", "1x3x224x224", "[N, ?, _]", "max(1, (H + 1)//2) * floor(W/4) % 3 - 7"})},
        {"recipe", makeFuzzTarget(parseRecipe, makeRecipeSeeds())},
    };
    return targets;
}

} // namespace lapidary::test
