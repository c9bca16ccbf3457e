#include "model/io/model/model_format.h"
#include "model/io/model/save.h"
#include "model/io/model/text_payloads.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"
#include "tests/support/sweeps.h"

#include <QStringEncoder>
#include <bit>
#include <google/protobuf/text_format.h>

namespace lapidary::test {
namespace {

Result<Model> saveAndReload(const Model& model, const QString& path, const SaveOptions& options = {})
{
    return saveModel(model, path, options).and_then([&](const SaveResult&) { return loadModel(path); });
}

Model makeLinearModel()
{
    return parseModel("g (float[1,64] x) => (float[1,64] y) { m = MatMul(x, w) y = Add(m, b) }",
                      {makeRandomTensor("w", {64, 64}), makeRandomTensor("b", {64})});
}

} // namespace

class FormatsTest : public QObject {
    Q_OBJECT

private slots:
    void binaryFormatRoundTripsOnnxTestModels()
    {
        const QStringList paths = listOnnxTestModels();
        QCOMPARE_GE(paths.size(), 1900);
        for (const QString& path : paths) {
            const Result<Model> model = loadModel(path);
            VERIFY_OK(model);
            QVERIFY2(getModelBytes(*model) == readFile(path), qPrintable(path));
        }
    }

    void textAndJsonFormatsRoundTrip()
    {
        for (const QString& path : samplePaths(listOnnxTestModels(), 3)) {
            for (const ModelFormat format : {ModelFormat::Text, ModelFormat::Json}) {
                StringSink text;
                printModel(getValueOrThrow(loadModel(path)), format, false, text);
                const Result<Model> reloaded = loadModel(writeFile("copy." + getExtensions(format).front(), text.text));
                VERIFY_OK(reloaded);
                QVERIFY2(getModelBytes(*reloaded) == readFile(path), qPrintable(path));
            }
        }
    }

    void loadModelLeavesLargeTensorsOnDisk()
    {
        const Model model = getValueOrThrow(saveAndReload(makeLinearModel(), "m.onnx"));
        QCOMPARE_LT(model.skeleton().ByteSizeLong(), 1024U);
        QCOMPARE(getModelBytes(model), getModelBytes(makeLinearModel()));
    }

    void readableTextInlinesSmallAndExternalizesLargeTensors()
    {
        const Model model = makeLinearModel();
        const Model reloaded = getValueOrThrow(saveAndReload(model, "r.txtpb", {.readable = true}));
        QVERIFY(readFile("r.txtpb").contains("float_data: ["));
        QVERIFY(QFile::exists("r.txtpb.data"));
        for (const int i : {0, 1})
            QCOMPARE(reloaded.tensor(reloaded.graph().initializer(i)).bytes->readAll(),
                     model.tensor(model.graph().initializer(i)).bytes->readAll());
    }

    void loadModelAcceptsBomUtf16AndCrlf()
    {
        getValueOrThrow(saveModel(makeLinearModel(), "plain.txtpb"));
        const QString text = QString::fromStdString(readFile("plain.txtpb")).replace("\n", "\r\n");
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE}) {
            const QByteArray bytes = QStringEncoder(encoding, QStringConverter::Flag::WriteBom).encode(text);
            QCOMPARE(getModelBytes(getValueOrThrow(loadModel(writeFile("windows.txt", std::string_view(bytes))))),
                     getModelBytes(makeLinearModel()));
        }
    }

    /// The oracle is protobuf's parser on the whole text.
    void loadModelReadsLongStringsAsProtobufDoes_data()
    {
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<QString>("replacement");
        QTest::addColumn<size_t>("spooledCount");
        const QString start = R"((name: .a.\s*raw_data: .))";
        const QString end = R"((name: .a.\s*raw_data: .*+)\n)";
        QTest::newRow("as written") << "^$" << "" << size_t{2};
        QTest::newRow("CRLF") << "\n" << "\r\n" << size_t{2};
        QTest::newRow("other escapes") << start << R"(\1\x0041\7\a)" << size_t{1};
        QTest::newRow("continued string") << end << "\\1\n\"more\"\n" << size_t{1};
        QTest::newRow("continued after a comment") << end << "\\1\n# note\n'more'\n" << size_t{1};
        QTest::newRow("typed elements too") << end << "\\1\nfloat_data: 1\n" << size_t{2};
        QTest::newRow("commented out") << R"((name: .a.\s*)raw_data)" << R"(\1# raw_data)" << size_t{1};
    }

    void loadModelReadsLongStringsAsProtobufDoes()
    {
        QFETCH(const QString, pattern);
        QFETCH(const QString, replacement);
        QFETCH(const size_t, spooledCount);
        const Model model = parseModel("g () => (float[?] y) { y = Concat<axis=0>(a, b) }",
                                       {makeRandomTensor("a", {100'000}), makeRandomTensor("b", {5'000})});
        getValueOrThrow(saveModel(model, "long.txtpb"));
        const std::string text = QString::fromStdString(readFile("long.txtpb"))
                                     .replace(QRegularExpression(pattern), replacement)
                                     .toStdString();
        onnx::ModelProto expected;
        QVERIFY(google::protobuf::TextFormat::ParseFromString(text, &expected));
        const Model loaded = getValueOrThrow(loadModel(writeFile("long.txtpb", text)));
        QCOMPARE(TextPayloads(makeOwnedBytes(text), {}).parts().size(), 2 * spooledCount + 1);
        QVERIFY(getModelBytes(loaded) == expected.SerializeAsString());

        const QString line = QString("line %1,").arg(std::ranges::count(text, '\n') + 1);
        VERIFY_ERROR_NAMING(loadModel(writeFile("bad.txtpb", text + "nmae: 1")), MalformedFile, line);
        VERIFY_ERROR(loadModel(writeFile("cut.txtpb", text.substr(0, text.size() / 2))), MalformedFile);
    }

    void loadModelReadsJsonWithTextExtension()
    {
        getValueOrThrow(saveModel(makeLinearModel(), "model.json"));
        QCOMPARE(getModelBytes(getValueOrThrow(loadModel(writeFile("json.txt", readFile("model.json"))))),
                 getModelBytes(makeLinearModel()));
    }

    void loadModelReadsIntegerLiteralsOfFloatAttributes()
    {
        const Model model =
            getValueOrThrow(loadModel(writeFile("literals.onnxtxt", R"(<ir_version: 8, opset_import: ["" : 17]>
            g (float[2] x) => (float[2] y) { a = LeakyRelu<alpha: float = 2>(x) b = Elu<alpha = -3>(a)
            y = local.F<gains: floats = [1, 2.5, 1e-3], label = "a: float = 1">(b) })")));
        QCOMPARE(model.graph().node(0).attribute(0).f(), 2);
        QCOMPARE(model.graph().node(1).attribute(0).f(), -3);
        QCOMPARE(formatAttribute(model.graph().node(2).attribute(0), 9), "1, 2.5, 0.001");
        QCOMPARE(model.graph().node(2).attribute(1).s(), "a: float = 1");
    }

    void saveModelRejectsLossyFormat()
    {
        const std::string unknownField = "\xf8\x06\x01"; // field 111
        const Model newer =
            getValueOrThrow(loadModel(writeFile("newer.onnx", getModelBytes(makeLinearModel()) + unknownField)));
        QVERIFY(getModelBytes(newer).ends_with(unknownField));
        VERIFY_ERROR_NAMING(saveModel(newer, "lost.txtpb"), LossyFormat, "111");
        VERIFY_ERROR_NAMING(saveModel(newer, "lost.json"), LossyFormat, "111");
        VERIFY_ERROR(saveModel(makeLinearModel(), "lost.onnxtxt"), LossyFormat);

        onnx::ModelProto latin = parseProto("g (float x) => (float y) { y = Neg(x) }");
        latin.set_producer_name("caf\xe9");
        VERIFY_ERROR_NAMING(saveModel(Model(Skeleton(latin)), "lost.json"), LossyFormat, "8");
        QVERIFY(listFilesRecursively().filter("lost").isEmpty());
    }

    void textFormatPreservesNanPayload()
    {
        onnx::ModelProto proto = parseProto("g () => (float[1] w) <float[1] w = {0}> {}");
        proto.mutable_graph()->mutable_initializer(0)->set_float_data(0, std::bit_cast<float>(0xffc01234U));
        const Model reloaded = getValueOrThrow(saveAndReload(Model(Skeleton(proto)), "nan.txtpb"));
        QCOMPARE(reloaded.tensor(reloaded.graph().initializer(0)).bytes->readAll(), std::string("\x34\x12\xc0\xff"));
    }

    void loadModelReportsCauseForInvalidFile_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("cause");
        const QByteArray validBytes(getModelBytes(makeLinearModel()));
        QTest::newRow("empty") << "b.onnx" << QByteArray() << "empty";
        QTest::newRow("half") << "b.onnx" << validBytes.first(validBytes.size() / 2) << "cut short";
        QTest::newRow("pointer") << "b.onnx" << QByteArray("version https://git-lfs.github.com/spec/v1\n") << "LFS";
        QTest::newRow("page") << "b.onnx" << QByteArray("\n<!DOCTYPE html><p>") << "web page";
        QTest::newRow("torch") << "b.onnx" << QByteArray("PK\x03\x04....model/data.pkl") << "PyTorch";
        QTest::newRow("gguf") << "b.onnx" << QByteArray("GGUF....") << "GGUF";
        QTest::newRow("text") << "b.txtpb" << QByteArray("graph {\n  nmae: 1 }") << "line 2, column";
        QTest::newRow("json") << "b.json" << QByteArray("{\"graph\": {\n  \"name\": }}") << "line 2, column";
        QTest::newRow("syntax") << "b.onnxtxt" << QByteArray("<ir_version: 8>\ng (float x) = ") << "line 2, column";
        QTest::newRow("deep text") << "b.txtpb" << "graph {" + QByteArray("node { attribute { g {").repeated(5000)
                                   << "deep";
    }

    void loadModelReportsCauseForInvalidFile()
    {
        QFETCH(const QString, name);
        QFETCH(const QByteArray, content);
        QFETCH(const QString, cause);
        const Result<Model> model = loadModel(writeFile(name, std::string_view(content)));
        QVERIFY(!model);
        QCOMPARE_NE(model.error().code, DiagnosticCode::InternalError);
        QVERIFY2(model.error().message.contains(name) && model.error().message.contains(cause),
                 qPrintable(model.error().message));
    }
};

const bool formatsSuite = addSuite<FormatsTest>();

} // namespace lapidary::test

#include "formats_test.moc"
