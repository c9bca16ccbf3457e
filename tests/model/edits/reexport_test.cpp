// The oracle for a reshaped model is the model that the same generator builds for the new size.

#include "model/edits/descriptor.h"
#include "model/edits/shapes/change_shapes.h"
#include "model/ir/shapes/shape_text.h"
#include "model/runtime/executor.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"

namespace lapidary::test {
namespace {

using onnx::TensorProto;

/// Builds a model for a height and a width, with the input x and the output y.
using Exporter = std::function<Model(int height, int width)>;

Tensor tabulate(const char* name, ElementType type, const Dims& dims, const std::function<double(const Dims&)>& compute)
{
    Tensor tensor =
        makeTensorFromReals(type, dims, mapToVector(listIndices(countElements(dims).value()), [&](std::int64_t offset) {
                                return compute(unravelIndex(offset, dims));
                            }));
    tensor.name = name;
    return tensor;
}

/// Replaces each `${expression}` in `text`, an integer expression in H and W.
Model exportGraph(QString text, int height, int width, const std::vector<Tensor>& weights = {}, int opset = 17)
{
    for (const QRegularExpressionMatch& match : QRegularExpression(R"(\$\{([^}]*)\})").globalMatch(QString(text))) {
        const auto getSize = [&](const Atom& atom) { return std::optional<Expr>(atom.text == "H" ? height : width); };
        text.replace(
            match.captured(),
            QString::number(parseExpr(match.captured(1).toStdString())->substituteSymbols(getSize).constant()));
    }
    return parseModel("g " + text.toStdString(), weights, opset);
}

Exporter makeExporter(const QString& text, int opset = 17)
{
    return [=](int height, int width) {
        return exportGraph(text, height, width, {makeRandomTensor("kernel", {2, 2, 3, 3})}, opset);
    };
}

Exporter makeImageExporter(const QString& constants, const QString& body, int outputRank = 4, int opset = 17)
{
    return makeExporter("(float[1,2,${H},${W}] x) => (float[" + QStringList(outputRank, "?").join(u',') + "] y) " +
                            (constants.isEmpty() ? "" : u'<' + constants + u'>') + '{' + body + '}',
                        opset);
}

/// Adds a table to a sequence, or to its attention scores.
Exporter makeTableExporter(bool isSquare,
                           const std::function<double(double row, double column, double length)>& compute,
                           int opset = 17)
{
    return [=](int height, int width) {
        const Tensor table = tabulate("table", TensorProto::FLOAT, {width, isSquare ? width : 8},
                                      [&](const Dims& index) { return compute(index[0], index[1], width); });
        return exportGraph(isSquare ? "(float[1,${W},8] x) => (float[1,?,?] y) { t = Transpose<perm=[0,2,1]>(x) s = "
                                      "MatMul(x, t) [site] y = Add(s, table) }"
                                    : "(float[1,${W},8] x) => (float[1,?,8] y) { [site] y = Add(x, table) }",
                           height, width, {table}, opset);
    };
}

double getFrequency(double index)
{
    return std::pow(1e6, -index / 4);
}

Model exportPyramid(int height, int width)
{
    std::vector<std::array<double, 3>> anchors;
    for (const int stride : {2, 4}) {
        for (const auto [row, column] :
             std::views::cartesian_product(listIndices(height / stride), listIndices(width / stride)))
            anchors.push_back({column + 0.5, row + 0.5, static_cast<double>(stride)});
    }
    const std::int64_t count = std::ssize(anchors);
    return exportGraph(
        R"((float[1,2,${H},${W}] x) => (float[1,2,?] y) <int64[3] to1 = {1, 2, ${(H//2)*(W//2)}}, int64[3] to2 = {1, 2, -1},
            int64[2] parts = {${(H//2)*(W//2)}, ${(H//4)*(W//4)}}> {
            a = MaxPool<kernel_shape=[2,2], strides=[2,2]>(x) b = MaxPool<kernel_shape=[2,2], strides=[2,2]>(a)
            fa = Reshape(a, to1) fb = Reshape(b, to2) all = Concat<axis=2>(fa, fb) moved = Add(all, points) scaled = Mul(moved, strides)
            first, second = Split<axis=2>(scaled, parts) y = Concat<axis=2>(second, first) })",
        height, width,
        {tabulate("points", TensorProto::FLOAT, {1, 2, count},
                  [&](const Dims& index) { return anchors[index[2]][index[1]]; }),
         tabulate("strides", TensorProto::FLOAT, {1, count}, [&](const Dims& index) { return anchors[index[1]][2]; })});
}

Model exportRotary(int height, int width)
{
    const auto getAngle = [](const Dims& index) { return static_cast<double>(index[0]) * getFrequency(index[1] % 4); };
    return exportGraph("(float[1,${W},8] x) => (float[1,?,8] y) { a = Mul(x, cosines) y = Add(a, sines) }", height,
                       width,
                       {tabulate("cosines", TensorProto::FLOAT, {width, 8},
                                 [&](const Dims& index) { return std::cos(getAngle(index)); }),
                        tabulate("sines", TensorProto::FLOAT, {width, 8},
                                 [&](const Dims& index) { return std::sin(getAngle(index)); })});
}

Exporter makeIndexExporter(const QString& body, const std::function<Tensor(int height, int width)>& makeIndices,
                           int outputRank)
{
    return [=](int height, int width) {
        return exportGraph("(float[1,2,${H},${W}] x) => (float[" + QStringList(outputRank, "?").join(u',') +
                               "] y) <int64[1] flat = {-1}> {" + body + '}',
                           height, width, {makeIndices(height, width)});
    };
}

Model exportSamePadding(int height, int width)
{
    return makeImageExporter("int64[8] pads = {0, 0, ${((H+1)//2)%2}, ${((W+1)//2)%2}, 0, 0, 1, 1}",
                             "a = Conv<strides=[2,2], pads=[${H%2}, ${W%2}, 1, 1]>(x, kernel) p = Pad(a, pads) y = "
                             "Conv<strides=[2,2]>(p, kernel)")(height, width);
}

Result<EditResult> reshapeTo(const Model& model, const QString& shape, std::vector<std::string> follow = {},
                             std::vector<std::string> keep = {})
{
    return applyEdit(Edit(ChangeShapes{.inputs = {{"x", shape}}, .follow = std::move(follow), .keep = std::move(keep)}),
                     model);
}

Dims getInputDims(const Model& model)
{
    return getStaticDims(getDeclaredShape(model.index(), model.index().find("x"))).value();
}

bool hasSameOutput(const Model& actual, const Model& expected)
{
    const Inputs inputs{{"x", RuntimeValue::fromTensor(makeRandomTensor("x", getInputDims(expected)))}};
    const Tensor first = runModel(actual, inputs).find("y")->tensor;
    const Tensor second = runModel(expected, inputs).find("y")->tensor;
    return first.dims == second.dims && std::ranges::equal(readReals(first), readReals(second), [](double a, double b) {
               return a == b || std::abs(a - b) <= 2e-5 * (1 + std::abs(b));
           });
}

enum ReexportFlag : unsigned { NeedsDecision = 1, StaticOnly = 2, OddSize = 4 };

void addReexportRow(const char* name, const Exporter& exporter, unsigned flags = 0)
{
    QTest::newRow(name) << exporter << flags;
}

void addTableRows()
{
    constexpr double infinity = std::numeric_limits<double>::infinity();
    addReexportRow("anchors, strides and split of a pyramid", exportPyramid);
    addReexportRow("rotary tables", exportRotary);
    addReexportRow("rotary grid scaled to a reference size", [](int height, int width) {
        const Tensor table = tabulate("table", TensorProto::FLOAT, {2, height, width}, [&](const Dims& index) {
            return std::sin(index[1] * 6.0 / height + index[2] * 6.0 / width + index[0] * M_PI_2);
        });
        return exportGraph("(float[1,2,${H},${W}] x) => (float[1,2,?,?] y) { y = Mul(x, table) }", height, width,
                           {table});
    });
    addReexportRow("interleaved sinusoids", makeTableExporter(false, [](double row, double column, double) {
                       return std::sin((row + 2) * getFrequency(std::floor(column / 2)) +
                                       std::fmod(column, 2) * M_PI_2);
                   }));
    addReexportRow("normalized sinusoids", makeTableExporter(false, [](double row, double column, double length) {
                       return std::sin((row + 1) / length * 2 * M_PI * getFrequency(std::fmod(column, 4)) +
                                       std::floor(column / 4) * M_PI_2);
                   }));
    addReexportRow("linspace", makeTableExporter(false, [](double row, double, double length) {
                       return 2 * row / (length - 1) - 1;
                   }));
    addReexportRow("cell centres",
                   makeTableExporter(false, [](double row, double, double length) { return (row + 0.5) / length; }));
    addReexportRow("range that ends at 0", makeTableExporter(false, [](double row, double column, double length) {
                       return (row + 1 - length) * column;
                   }));
    addReexportRow("range that ends at 1",
                   makeTableExporter(false, [](double row, double, double length) { return length - row; }));
    addReexportRow("range from minus half the length",
                   makeTableExporter(false, [](double row, double, double length) { return row - length / 2; }));
    addReexportRow("range in opset 10", makeTableExporter(false, [](double row, double, double) { return row; }, 10));
    addReexportRow("first and last row", makeTableExporter(false, [](double row, double column, double length) {
                       return row == 0 || row == length - 1 ? row / length < 0.5 ? column : -1 : 3;
                   }));
    addReexportRow("causal mask", makeTableExporter(true, [](double row, double column, double) {
                       return column > row ? -infinity : 0;
                   }));
    addReexportRow("banded mask", makeTableExporter(true, [](double row, double column, double) {
                       return column > row || column < row - 5 ? -1e30 : 0;
                   }));
    addReexportRow("linear bias", makeTableExporter(true, [](double row, double column, double) {
                       return -std::abs(row - column) / 4;
                   }));
}

/// One decoding step of `stepCount` tokens, after a cache x of W steps. `body` computes q from `first`, the first
/// steps.
Exporter makeDecoderExporter(int stepCount, const QString& body,
                             const std::function<std::vector<Tensor>(int width)>& makeTables)
{
    return [=](int height, int width) {
        return exportGraph(
            QString("(float[1,${W},8] x) => (float[1,?,?] y) <int64[1] zero = {0}, int64[1] one = {1}, "
                    "int64[1] count = {%1}> { first = Slice(x, zero, count, one) %2 keys = Concat<axis=1>(x, q) "
                    "t = Transpose<perm=[0,2,1]>(keys) s = MatMul(q, t) ")
                    .arg(stepCount)
                    .arg(body.section(u';', 0, 0)) +
                (body.contains(u';') ? body.section(u';', 1) : "y = Identity(s)") + '}',
            height, width, makeTables(width));
    };
}

Tensor makePositions(const char* name, ElementType type, int start, int count)
{
    return tabulate(name, type, {count, 1}, [&](const Dims& index) { return start + index[0]; });
}

std::vector<Tensor> makeRotaryRows(ElementType type, int start, int count)
{
    const auto getAngle = [&](const Dims& index) {
        return static_cast<double>(start + index[0]) * std::pow(1e3, -(index[1] % 4) / 4.0);
    };
    return {tabulate("cosines", type, {count, 8}, [&](const Dims& index) { return std::cos(getAngle(index)); }),
            tabulate("sines", type, {count, 8}, [&](const Dims& index) { return std::sin(getAngle(index)); })};
}

void addDecoderRows()
{
    for (const int count : {1, 3}) {
        const auto addRow = [&](const char* name, const QString& body, const auto& makeTables, unsigned flags = 0) {
            addReexportRow(std::format("{} for {} steps", name, count).c_str(),
                           makeDecoderExporter(count, body, makeTables), flags);
        };
        addRow("rotary rows", "a = Mul(first, cosines) b = Mul(first, sines) q = Sub(a, b)",
               [=](int width) { return makeRotaryRows(TensorProto::FLOAT, width, count); });
        addRow("angles from positions", "angles = MatMul(positions, frequencies) c = Cos(angles) q = Mul(first, c)",
               [=](int width) {
                   return std::vector{makePositions("positions", TensorProto::FLOAT, width, count),
                                      makeRandomTensor("frequencies", {1, 8})};
               });
        addRow("position ids", "p = Gather(table, positions) r = Transpose<perm=[1,0,2]>(p) q = Add(first, r)",
               [=](int width) {
                   return std::vector{makePositions("positions", TensorProto::INT64, width, count),
                                      makeRandomTensor("table", {64, 8})};
               });
        addRow("position ids after reserved rows", "p = GatherElements(table, positions) q = Add(first, p)",
               [=](int width) {
                   return std::vector{tabulate("positions", TensorProto::INT64, {count, 8},
                                               [&](const Dims& index) { return width + 2 + index[0]; }),
                                      makeRandomTensor("table", {64, 8})};
               });
        addRow("positions sliced from a sum of ones",
               "sums = CumSum(ones, axis) ids = Slice(sums, start, end, zero) p = Gather(table, ids) q = Add(first, p)",
               [=](int width) {
                   const auto fill = [](const char* name, const Dims& dims, int value) {
                       return tabulate(name, TensorProto::INT64, dims, [=](const Dims&) { return value; });
                   };
                   return std::vector{fill("ones", {width + count}, 1), fill("axis", {}, 0), fill("start", {1}, width),
                                      fill("end", {1}, 1 << 30), makeRandomTensor("table", {64, 8})};
               });
        for (const int window : {0, 12}) {
            addRow(
                window == 0 ? "computed causal mask" : "computed sliding window",
                "q = Neg(first); hidden = Greater(columns, bounds) m = Cast<to=1>(hidden) y = Add(s, m)",
                [=](int width) {
                    return std::vector{makePositions("bounds", TensorProto::INT64, width - window, count),
                                       tabulate("columns", TensorProto::INT64, {width + count},
                                                [](const Dims& index) { return index[0]; })};
                },
                window == 0 ? 0U : NeedsDecision);
        }
        addRow("folded sliding window", "q = Neg(first); y = Add(s, mask)", [=](int width) {
            return std::vector{tabulate("mask", TensorProto::FLOAT, {count, width + count}, [&](const Dims& index) {
                const std::int64_t distance = width + index[0] - index[1];
                return distance < 0 || distance > 12 ? -1e30 : 0;
            })};
        });
    }
}

/// Attention with relative positions. The table of the 2W - 1 distances is folded, or is the centre of a longer one.
Exporter makeRowShiftExporter(bool isSliced)
{
    return [=](int height, int width) {
        const int origin = isSliced ? 99 : width - 1;
        const Tensor table = tabulate("table", TensorProto::FLOAT, {2 * origin + 1, 8}, [&](const Dims& index) {
            return std::sin(static_cast<double>(origin - index[0]) * getFrequency(std::floor(index[1] / 2.0)) +
                            index[1] % 2 * M_PI_2);
        });
        return exportGraph(
            QString(R"((float[1,${W},8] x) => (float[1,?,?] y) <int64[1] start = {${100-W}}, int64[1] end = {${99+W}},
            int64[6] pads = {0, 0, 1, 0, 0, 0}, int64[3] tall = {1, ${2*W}, ${W}}, int64[3] wide = {1, ${W}, ${2*W-1}},
            int64[1] zero = {0}, int64[1] one = {1}, int64[1] two = {2}, int64[1] last = {9223372036854775807}, int64[1] length = {${W}}> {
            %1 t = Transpose(p) s = MatMul(x, t) padded = Pad(s, pads) a = Reshape(padded, tall) b = Slice(a, one, last, one)
            c = Reshape(b, wide) shifted = Slice(c, zero, length, two)
            k = Transpose<perm=[0,2,1]>(x) content = MatMul(x, k) y = Add(content, shifted) })")
                .arg(isSliced ? "rows = Slice(table, start, end) p = MatMul(rows, weight)"
                              : "p = MatMul(table, weight)"),
            height, width, {table, tabulate("weight", TensorProto::FLOAT, {8, 8}, [](const Dims& index) {
                                return index[0] + index[1] == 7 ? 1 : 0;
                            })});
    };
}

void addPaddingRows()
{
    addReexportRow(
        "padding to whole windows",
        makeImageExporter(
            "int64[8] pads = {0, 0, 0, 0, 0, ${(H+4)//5*5-H}, ${(W+4)//5*5-W}, 0}, "
            "int64[6] windows = {1, ${(H+4)//5}, 5, ${(W+4)//5}, 5, 2}, "
            "int64[4] back = {1, ${(H+4)//5*5}, ${(W+4)//5*5}, 2}, int64[3] starts = {0, 0, 0}, int64[3] ends = "
            "{1, ${H}, ${W}}",
            "t = Transpose<perm=[0,2,3,1]>(x) p = Pad(t, pads) w = Reshape(p, windows) s = Softmax<axis=4>(w) "
            "b = Reshape(s, back) y = Slice(b, starts, ends)"),
        OddSize | StaticOnly);
    addReexportRow("SAME padding", exportSamePadding, OddSize);
    addReexportRow(
        "padding that completes the last frame",
        makeExporter("(float[1,${W},8] x) => (float[1,8,?] y) <int64[6] pads = {0, 0, 4, 0, 0, ${(W+3)//4*4-W}}> { "
                     "t = Transpose<perm=[0,2,1]>(x) "
                     "p = Pad<mode=\"reflect\">(t, pads) y = AveragePool<kernel_shape=[8], strides=[4]>(p) }"),
        OddSize | NeedsDecision);
    addReexportRow("shift by one entry",
                   makeExporter("(float[1,${W},8] x) => (float[1,?,8] y) <int64[6] pads = {0, 0, 0, 0, 1, 0}, "
                                "int64[1] one = {1}, int64[1] end = {99999}> { "
                                "s = Slice(x, one, end, one) p = Pad(s, pads) y = Concat<axis=0>(p) }"),
                   OddSize);
}

void addIndexRows()
{
    addReexportRow("reversing indices",
                   makeIndexExporter(
                       "y = Gather<axis=3>(x, indices)",
                       [](int, int width) {
                           return tabulate("indices", TensorProto::INT64, {width},
                                           [&](const Dims& index) { return width - 1 - index[0]; });
                       },
                       4));
    addReexportRow("strided indices", makeIndexExporter(
                                          "y = Gather<axis=2>(x, indices)",
                                          [](int height, int) {
                                              return tabulate("indices", TensorProto::INT64, {height / 2},
                                                              [](const Dims& index) { return 2 * index[0] + 1; });
                                          },
                                          4));
    addReexportRow("overlapping frames",
                   makeIndexExporter(
                       "y = Gather<axis=3>(x, indices)",
                       [](int, int width) {
                           return tabulate("indices", TensorProto::INT64, {(width - 5) / 3 + 1, 5},
                                           [](const Dims& index) { return 3 * index[0] + index[1]; });
                       },
                       5));
    addReexportRow("indices into a flattened tensor",
                   makeIndexExporter(
                       "f = Reshape(x, flat) g = Gather(f, indices) y = Add(g, x)",
                       [](int height, int width) {
                           return tabulate("indices", TensorProto::INT64, {2, height, width}, [&](const Dims& index) {
                               return (index[0] * height + index[1]) * width + index[2];
                           });
                       },
                       4));
}

} // namespace

class ReexportTest : public QObject {
    Q_OBJECT

private slots:
    void reshapeEqualsReexport_data()
    {
        QTest::addColumn<Exporter>("exporter");
        QTest::addColumn<unsigned>("flags");
        addTableRows();
        addIndexRows();
        addDecoderRows();
        addReexportRow("relative positions from a folded table", makeRowShiftExporter(false));
        addReexportRow("relative positions from a sliced table", makeRowShiftExporter(true));
        addReexportRow("slice assignment with computed indices",
                       makeImageExporter(
                           "int64 zero = {0}, int64 one = {1}, int64 width = {${W}}, int64[3] column = {-1, 1, 1}, "
                           "int64[3] rows = {${W}, 12, 1}, int64[5] size = {${W}, 12, 1, 2, ${H}}",
                           "t = Transpose<perm=[3,0,1,2]>(x) r = Range(zero, width, one) c = Reshape(r, column) "
                           "indices = Expand(c, rows) "
                           "updates = ConstantOfShape<value = float[1] {7}>(size) y = ScatterND(t, indices, updates)"));
        addReexportRow(
            "stride from shapes",
            makeImageExporter("int64 height = {${H}}, int64 two = {2}",
                              "p = MaxPool<kernel_shape=[4,4], strides=[4,4]>(x) s = Shape(p) h = Gather(s, two) "
                              "stride = Div(height, h) f = Cast<to=1>(stride) y = Mul(p, f)"));
        addReexportRow(
            "areas of a flattened image",
            makeImageExporter("int64[3] areas = {2, 4, ${H*W//4}}, int64[4] back = {1, 2, ${H}, ${W}}",
                              "f = Flatten<axis=2>(x) a = Reshape(f, areas) s = Softmax(a) y = Reshape(s, back)"));
        addReexportRow("channel, row and column of a peak",
                       makeImageExporter(
                           "int64 area = {${H*W}}, int64 height = {${H}}, int64 width = {${W}}, int64[1] count = {5}",
                           "f = Flatten(x) peaks, i = TopK(f, count) channel = Div(i, area) cell = Mod(i, area) "
                           "column = Mod(cell, width) line = Div(i, width) row = Mod(line, height) "
                           "all = Concat<axis=0>(channel, row, column) y = Cast<to=1>(all)",
                           2));
        addReexportRow(
            "scale that equals the size of one pyramid level",
            makeImageExporter(
                "float variance = {8}",
                "a = MaxPool<kernel_shape=[2,2], strides=[2,2]>(x) b = MaxPool<kernel_shape=[2,2], strides=[2,2]>(a) "
                "fa = Flatten<axis=2>(a) fb = Flatten<axis=2>(b) all = Concat<axis=1>(fa, fb) y = Div(all, variance)",
                2));
        addReexportRow("range divided by its length", [](int height, int width) {
            return exportGraph("(float[1,${W},8] x) => (float[1,?,8] y) <float length = {${W}}> { m = Mul(x, rows) y = "
                               "Div(m, length) }",
                               height, width, {makePositions("rows", TensorProto::FLOAT, 0, width)});
        });
        addPaddingRows();
        addReexportRow("fixed padding", makeImageExporter("", "y = Conv<strides=[2,2], pads=[1,1,1,1]>(x, kernel)"),
                       OddSize);
        addReexportRow(
            "transposed convolution",
            makeImageExporter("", "y = ConvTranspose<strides=[2,2], output_shape=[${2*H}, ${2*W}]>(x, kernel)"));
        addReexportRow("resize to an earlier size",
                       makeImageExporter("int64[4] size = {1, 2, ${H}, ${W}}",
                                         "p = MaxPool<kernel_shape=[3,3], strides=[3,3]>(x) y = Resize(p, , , size)"),
                       OddSize);
        addReexportRow("tile",
                       makeImageExporter("int64[4] repeats = {1, 1, ${H}, ${W}}",
                                         "p = GlobalAveragePool(x) t = Tile(p, repeats) y = Concat<axis=1>(x, t)"));
        addReexportRow("split attribute", makeImageExporter("", "a, y = Split<axis=3, split=[1, ${W-1}]>(x)", 4, 11),
                       StaticOnly);
        addReexportRow(
            "pool before a fixed head",
            makeImageExporter("float[2,1] weight = {0.3, 0.7}",
                              "p = AveragePool<kernel_shape=[${H}, ${W}]>(x) f = Flatten(p) y = MatMul(f, weight)", 2));
        addReexportRow(
            "column of an argmax",
            makeImageExporter("int64 width = {${W}}",
                              "f = Flatten<axis=2>(x) i = ArgMax<axis=1>(f) c = Mod(i, width) y = Cast<to=1>(c)", 2));
        addReexportRow("stride that equals a size",
                       makeImageExporter(
                           "float stride = {4}, float six = {6}",
                           "p = MaxPool<kernel_shape=[4,4], strides=[4,4]>(x) m = Mul(p, stride) y = Clip(m, , six)"));
        addReexportRow("attention scale",
                       makeExporter("(float[1,${W},256] x) => (float[1,?,?] y) <float scale = {0.0625}> { t = "
                                    "Transpose<perm=[0,2,1]>(x) s = MatMul(x, t) y = Mul(s, scale) }"));

        addReexportRow("box scale",
                       makeImageExporter("float[2] size = {${W}, ${H}}",
                                         "p = GlobalAveragePool(x) f = Flatten(p) y = Mul(f, size)", 2),
                       NeedsDecision);
        addReexportRow(
            "clip bound",
            makeImageExporter("float gain = {900}, float last = {${W-1}}", "m = Mul(x, gain) y = Clip(m, , last)"),
            NeedsDecision);
        addReexportRow("clip attribute",
                       makeImageExporter("float gain = {900}", "m = Mul(x, gain) y = Clip<max=${W}.0>(m)", 4, 10),
                       NeedsDecision | StaticOnly);
        addReexportRow("mean",
                       makeImageExporter("int64[2] axes = {2, 3}, float count = {${H*W}}",
                                         "s = ReduceSum(x, axes) y = Div(s, count)"),
                       NeedsDecision);
        addReexportRow("pool over one axis", makeImageExporter("", "y = MaxPool<kernel_shape=[${H}, 1]>(x)", 4, 18),
                       NeedsDecision);
        addReexportRow(
            "adaptive pool",
            makeImageExporter("", "y = AveragePool<kernel_shape=[${H//2}, ${W//2}], strides=[${H//2}, ${W//2}]>(x)"),
            NeedsDecision | StaticOnly);
        addReexportRow("last index", makeImageExporter("int64 last = {${W-1}}", "y = Gather<axis=3>(x, last)", 3),
                       NeedsDecision);
        addReexportRow("first half",
                       makeImageExporter("int64[1] zero = {0}, int64[1] half = {${W//2}}, int64[1] axis = {3}",
                                         "y = Slice(x, zero, half, axis)"),
                       NeedsDecision);
        addReexportRow("sort", makeImageExporter("int64[1] count = {${W}}", "y, order = TopK(x, count)"),
                       NeedsDecision);
        addReexportRow("doubling resize",
                       makeImageExporter("int64[4] size = {1, 2, ${2*H}, ${2*W}}", "y = Resize(x, , , size)"),
                       NeedsDecision);
        addReexportRow(
            "canvas output",
            makeImageExporter("int64[4] size = {1, 2, ${H}, ${W}}", "p = GlobalMaxPool(x) y = Expand(p, size)"),
            NeedsDecision);
        addReexportRow("trip count",
                       makeImageExporter("int64 count = {${W}}",
                                         "y = Loop(count, \"\") <body = b (int64 i, bool go) => (bool on, float[1,2,?] "
                                         "item) { on = Identity(go) item = Gather<axis=3>(x, i) }>"),
                       NeedsDecision);
    }

    /// The original is square, so that its values cannot distinguish the height from the width.
    void reshapeEqualsReexport()
    {
        QFETCH(const Exporter, exporter);
        QFETCH(const unsigned, flags);
        const Model original = exporter(16, 16);
        const Model expected = (flags & OddSize) != 0 ? exporter(21, 42) : exporter(24, 40);
        const Dims dims = getInputDims(expected);
        QStringList shapes{formatShape(makeStaticShape(dims))};
        if ((flags & StaticOnly) == 0)
            shapes << (dims.size() == 4 ? "_,_,H,W" : "_,W,_");
        for (const QString& shape : shapes) {
            Result<EditResult> result = reshapeTo(original, shape);
            if ((flags & NeedsDecision) != 0) {
                VERIFY_ERROR(result, AmbiguousConstant);
                result = reshapeTo(original, shape, {"*"});
            }
            VERIFY_OK(result);
            QCOMPARE(runOnnxChecker(result->model), "");
            QVERIFY2(hasSameOutput(result->model, expected), qPrintable(result->notes.join(u'\n')));
        }
    }

    void staticSizeYieldsConstants()
    {
        const Model result = getValueOrThrow(reshapeTo(exportPyramid(16, 16), "1,2,24,40")).model;
        QCOMPARE(std::ranges::count_if(result.graph().node(),
                                       [](const onnx::NodeProto& node) { return !isOp(node, "Constant"); }),
                 exportPyramid(16, 16).graph().node_size());
    }

    void symmetricPaddingAtOddSizeNeedsDecision()
    {
        VERIFY_ERROR(reshapeTo(exportSamePadding(17, 17), "1,2,24,40"), AmbiguousConstant);
        QVERIFY(hasSameOutput(getValueOrThrow(reshapeTo(exportSamePadding(17, 17), "1,2,24,40", {"*"})).model,
                              exportSamePadding(24, 40)));
        VERIFY_OK(reshapeTo(exportSamePadding(17, 17), "1,2,33,33"));
    }

    void learnedTableShrinksButDoesNotGrow()
    {
        for (const bool isSquare : {false, true}) {
            const Exporter exporter = makeTableExporter(isSquare, [=](double row, double column, double) {
                return isSquare ? std::floor(std::log2(1 + std::abs(row - column))) : std::sin(row * row + column);
            });
            VERIFY_ERROR_AT(reshapeTo(exporter(0, 16), "1,9,8"), AmbiguousConstant, "site");
            QVERIFY(
                hasSameOutput(getValueOrThrow(reshapeTo(exporter(0, 16), "1,9,8", {"site"})).model, exporter(0, 9)));
            VERIFY_ERROR_NAMING(reshapeTo(exporter(0, 16), "1,5000,8", {"*"}), ShapeMismatch, "`x` is 16.");
        }
    }

    void mostSpecificDecisionApplies()
    {
        const auto makeModel = [](const QString& first, const QString& second) {
            return makeImageExporter("float first = {" + first + "}, float second = {" + second + '}',
                                     "[scale] a = Mul(x, first) [shift] y = Add(a, second)");
        };
        const Model original = makeModel("${W}", "${W}")(8, 16);
        const Result<EditResult> undecided = reshapeTo(original, "1,2,8,40", {"scale"});
        VERIFY_ERROR_AT(undecided, AmbiguousConstant, "shift");
        QVERIFY(undecided.error().message.contains("16 → 40"));
        const Edit edit(ChangeShapes{.inputs = {{"x", "1,2,8,40"}}, .follow = {"*"}, .keep = {"sh*"}});
        QVERIFY(hasSameOutput(getValueOrThrow(applyEdit(editFromJson(edit.toJson()), original)).model,
                              makeModel("${W}", "16")(8, 40)));
        const Edit forced(ChangeShapes{.inputs = {{"x", "1,2,8,40"}}}, {.force = true});
        QVERIFY(hasSameOutput(getValueOrThrow(applyEdit(forced, original)).model, makeModel("16", "16")(8, 40)));
        VERIFY_ERROR(reshapeTo(original, "1,2,8,40", {"scael"}), UnknownName);
        VERIFY_ERROR(reshapeTo(original, "1,2,8,40", {"scale"}, {"scale"}), InvalidArgument);
    }

    void foldedPositionAfterCacheIsNeverKeptSilently()
    {
        const auto makeLearnedRow = [](int) {
            return std::vector{makeRandomTensor("table", {64, 8}), makeRandomTensor("row", {1, 1, 8})};
        };
        const Model learned = makeDecoderExporter(
            1, "ids = ArgMax<axis=2, keepdims=0>(first) e = Gather(table, ids) [site] q = Add(e, row)",
            makeLearnedRow)(16, 16);
        const Model imprecise = makeDecoderExporter(
            1, "h = Cast<to=10>(first) [site] a = Mul(h, cosines) [other] b = Mul(a, sines) q = Cast<to=1>(b)",
            [](int width) { return makeRotaryRows(TensorProto::FLOAT16, width, 1); })(16, 16);
        for (const Model& model : {learned, imprecise}) {
            VERIFY_ERROR_AT(reshapeTo(model, "1,40,8", {"*"}), AmbiguousConstant, "site");
            VERIFY_OK(reshapeTo(model, "1,40,8", {}, {"*"}));
            VERIFY_OK(reshapeTo(model, "2,16,8"));
        }
    }

    void constantThatOnlyEqualsCacheLengthIsKept()
    {
        const auto makeTables = [](int) { return std::vector{makePositions("count16", TensorProto::FLOAT, 16, 1)}; };
        const Exporter exporter = makeDecoderExporter(1, "r = Sqrt(count16) q = Div(first, r)", makeTables);
        QVERIFY(hasSameOutput(getValueOrThrow(reshapeTo(exporter(16, 16), "1,40,8")).model, exporter(16, 40)));
    }

    void upsamplingToShorterLengthNeedsDecision()
    {
        const auto makeModel = [](const QString& tail) {
            return makeImageExporter("float[4] scales = {1, 1, 1, 2}, int64[8] pads = {0, 0, 0, 0, 0, 0, 0, ${W%2}}",
                                     "p = MaxPool<kernel_shape=[1,2], strides=[1,2]>(x) "
                                     "[up] u = Resize(p, , scales) " +
                                         tail);
        };
        const auto unpadded = makeModel("y = Exp(u)");
        const auto padded = makeModel("q = Pad(u, pads) y = Exp(q)");
        const Model original = unpadded(8, 16);
        VERIFY_OK(reshapeTo(original, "1,2,8,40"));
        for (const QString shape : {"1,2,8,21", "1,2,8,W"}) {
            VERIFY_ERROR_AT(reshapeTo(original, shape), AmbiguousConstant, "up");
            QVERIFY(hasSameOutput(getValueOrThrow(reshapeTo(original, shape, {"up:padding"})).model, padded(8, 21)));
            QVERIFY(
                hasSameOutput(getValueOrThrow(reshapeTo(original, shape, {}, {"up:padding"})).model, unpadded(8, 21)));
        }
        // A skip connection shows that the source code supports only even sizes.
        const Model residual = makeModel("y = Add(u, x)")(8, 16);
        VERIFY_OK(reshapeTo(residual, "1,2,8,W"));
        VERIFY_ERROR(reshapeTo(residual, "1,2,8,21", {"*"}), ShapeMismatch);
    }

    void partitionIntoSingleWindowIsRejected()
    {
        const Exporter exporter =
            makeImageExporter("int64[6] windows = {1, 2, ${H//8}, 8, ${W//8}, 8}",
                              "[site] w = Reshape(x, windows) y = Transpose<perm=[0,1,2,4,3,5]>(w)", 6);
        VERIFY_ERROR_AT(reshapeTo(exporter(8, 64), "1,2,16,64"), HardcodedDimension, "site");
        QVERIFY(hasSameOutput(getValueOrThrow(reshapeTo(exporter(8, 64), "1,2,8,80")).model, exporter(8, 80)));
    }

    void irregularIndicesCanOnlyBeKept()
    {
        const Model model =
            makeImageExporter("int64[3] indices = {0, 3, 15}", "[site] y = Gather<axis=3>(x, indices)")(16, 16);
        VERIFY_ERROR_AT(reshapeTo(model, "1,2,16,40", {"*"}), AmbiguousConstant, "site");
        VERIFY_OK(reshapeTo(model, "1,2,16,40", {}, {"site"}));
    }

    void splitAxisMustStayDivisible()
    {
        const Model model = makeImageExporter("int64[4] to = {${H}, 2, ${W//2}, 2}", "y = Reshape(x, to)")(16, 16);
        VERIFY_OK(reshapeTo(model, "1,2,18,16"));
        VERIFY_ERROR(reshapeTo(model, "1,2,17,16"), ShapeMismatch);
    }

    void dynamicBatchSelectsFromEachSample_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("GatherND") << "<int64[1,2,2] i = {0, 2, 0, 1}> { y = GatherND(x, i) }";
        QTest::newRow("ScatterND") << "<int64[1,1,2] i = {0, 1}, float[1,1,2] u = {5, 6}> { y = ScatterND(x, i, u) }";
        QTest::newRow("flattened") << "<int64[1,2] i = {2, 1}> { f = Flatten<axis=2>(x) y = Gather(f, i) }";
        QTest::newRow("dropped Transpose") << R"(<int64[3] to = {1, 3, 2}, float[3,3] w = {3, 1, 4, 1, 5, 9, 2, 6, 5}> {
            t = Transpose<perm=[1,0,2]>(x) r = Reshape(t, to) y = MatMul(w, r) z = Concat<axis=1>(r, x) })";
        QTest::newRow("quantized LSTM")
            << R"(<float[1,1,1] zeros = {0}, int8[1,2,4] w = {1, 2, 3, 4, 5, 6, 7, 8}, int8[1,1,4] r = {4, 3, 2, 1}, float[1] s = {0.1}, int8[1] z = {0}> {
            t = Transpose<perm=[1,0,2]>(x) all, h = com.microsoft.DynamicQuantizeLSTM<hidden_size=1>(t, w, r, "", "", zeros, zeros, "", s, z, s, z) y = Transpose<perm=[1,0,2]>(h) })";
    }

    void dynamicBatchSelectsFromEachSample()
    {
        QFETCH(const QString, text);
        const Model original = exportGraph("(float[1,3,2] x) => (float[1,?,?] y) " + text, 0, 0);
        const Model result = getValueOrThrow(reshapeTo(original, "N,3,2")).model;
        const Tensor batch = makeRandomTensor("x", {2, 3, 2});
        const auto run = [](const Model& model, const Tensor& input) {
            return readReals(runModel(model, {{"x", RuntimeValue::fromTensor(input)}}).find("y")->tensor);
        };
        const std::vector<double> second =
            run(original, makeTensorFromReals(TensorProto::FLOAT, {1, 3, 2}, readReals(batch, 6, 6)));
        QVERIFY(std::ranges::equal(run(result, batch) | std::views::drop(second.size()), second,
                                   [](double a, double b) { return std::abs(a - b) < 0.02; }));
    }
};

const bool reexportSuite = addSuite<ReexportTest>();

} // namespace lapidary::test

#include "reexport_test.moc"
