#include "model/io/csv/table.h"
#include "model/io/tensor/read.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"

namespace lapidary::test {

class TableReaderTest : public QObject {
    Q_OBJECT

    using T = onnx::TensorProto;

    static Result<Tensor> parseDoubles(const QString& text)
    {
        return catchErrors([&] { return parseTensor(text, T::DOUBLE); });
    }

private slots:
    void readTableAcceptsCommonDialects_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("old Mac") << "1.5,-2\r3000,4\r";
        QTest::newRow("German") << "Tabelle 1\n\nx;y\n1,5;-2\n3.000,0;4\n";
        QTest::newRow("quoted commas") << "\"1,5\",-2\n3000,4";
        QTest::newRow("thousands") << "1.5,−2\n\"3,000\",4\n";
        QTest::newRow("pandas index") << ",a,b\n0,1.5,-2\n1,3000,4\n";
        QTest::newRow("pandas index and trailing delimiter") << ",a,b,\n0,1.5,-2,\n1,3000,4,\n";
        QTest::newRow("pandas default names") << ",0,1\n0,1.5,-2\n1,3000,4\n";
        QTest::newRow("pandas labels") << "Unnamed: 0,a,b\ncat,1.5,-2\ndog,3000,4\n";
        QTest::newRow("R write.csv") << "\"\",\"a\",\"b\"\n\"1\",1.5,-2\n\"2\",3000,4\n";
        QTest::newRow("R write.csv2") << "\"\";\"a\";\"b\"\n\"1\";1,5;-2\n\"2\";3000;4\n";
        QTest::newRow("R write.table") << "\"a\" \"b\"\n\"1\" 1.5 -2\n\"2\" 3000 4\n";
        QTest::newRow("margins") << ",,,\n,1.5,-2,\n,,,\n,3000,4,\n";
        QTest::newRow("printed by NumPy") << "[[ 1.5  -2. ]\n [3000.    4. ]]";
    }

    void readTableAcceptsCommonDialects()
    {
        QFETCH(const QString, text);
        const Result<Tensor> table = parseDoubles(text);
        VERIFY_OK(table);
        QCOMPARE(table->dims, (Dims{2, 2}));
        QCOMPARE(readReals(*table, 0, 4), (std::vector{1.5, -2.0, 3000.0, 4.0}));
    }

    void readTableErrorNamesCellAndCause()
    {
        VERIFY_ERROR_NAMING(parseDoubles("1,2,3\n4,,6"), InvalidTable, "row 2, column 2");
        VERIFY_ERROR_NAMING(parseDoubles("1,2,3\n4,5"), InvalidTable, "row 2, column 3");
        VERIFY_ERROR_NAMING(parseDoubles("a\n1.5\n\"\"\n3.5\n"), InvalidTable, "row 3, column 1");
        VERIFY_ERROR_NAMING(parseDoubles("a,b,c\n1.5,2.5,\n3.5,4.5,\n"), InvalidTable, "row 2, column 3");
        VERIFY_ERROR_NAMING(parseDoubles("a,b,c\n,1.5,2.5\n,3.5,4.5\n"), InvalidTable, "row 2, column 1");
        VERIFY_ERROR_NAMING(parseDoubles("oops,2\n3,4"), InvalidTable, "row 1, column 1");
        VERIFY_ERROR_NAMING(parseDoubles("(2)\n3"), InvalidTable, "`(2)`");
        VERIFY_ERROR_NAMING(parseDoubles("N/A\n3"), InvalidTable, "`N/A`");
        VERIFY_ERROR(parseDoubles("1,234\t5\n6\t7"), InvalidTable);
    }

    void readTableKeepsOrderAndRowNumbersAcrossBlocks()
    {
        constexpr int rowCount = 120'000; // several blocks
        const auto makeText = [](const QString& irregularRow) {
            QString text = "a,b\r\n";
            for (int row = 0; row < rowCount; ++row)
                text +=
                    row == 100'000 ? irregularRow : QStringLiteral("%1,%2\r\n").arg((2 * row) + 5).arg((2 * row) + 6);
            return text;
        };
        const std::vector<double> expected(std::from_range, std::views::iota(5, (2 * rowCount) + 5));
        for (const QString row : {"200005,200006\r\n", "\r\n\"200005\", 200006\r\n"}) {
            const Tensor table = getValueOrThrow(parseDoubles(makeText(row)));
            QCOMPARE(table.dims, (Dims{rowCount, 2}));
            QVERIFY(readReals(table) == expected);
        }
        VERIFY_ERROR_NAMING(parseDoubles(makeText("1,x\r\n")), InvalidTable, "row 100002, column 2");
    }

    void readTableNamesAmbiguities()
    {
        const auto getNotices = [](const char* text) { return readTableText(text, {}).notices.join(u' '); };
        QVERIFY(getNotices("0\n1.5\n2.5\n").contains("header"));
        QVERIFY(getNotices("0,1.5\n1,2.5\n2,3.5\n").contains("index column"));
        QVERIFY(getNotices("a,b\n1.5,2\n,\n3.5,4\n").contains("Row 3"));
        QCOMPARE(readReals(getValueOrThrow(parseDoubles("1,1e+05\n")), 0, 2), (std::vector{1.0, 1e5}));
        QCOMPARE(readReals(getValueOrThrow(parseDoubles("1,5E+05\n")), 0, 1), std::vector{1.5e5});
    }

    void readTableSplitsAndValidatesStrings()
    {
        QCOMPARE(parseTensor("cat;dog\nbird;fish\n", T::STRING).dims, (Dims{2, 2}));
        QCOMPARE(parseTensor("cat;dog\nbird\n", T::STRING).dims, Dims{2});
        VERIFY_ERROR_NAMING(catchErrors([] { return readTableText("caf\xe9,x\n", {.type = T::STRING}); }), InvalidTable,
                            "8");
    }

    void writeTableEscapesFormulasAndRoundTripsStrings()
    {
        const QStringList texts{"=1+1", "'=x", "a,\"b\"\nc", "", " @x", "plain"};
        StringSink sink;
        writeTable(makeTensorFromTexts(T::STRING, {3, 2}, texts), {}, sink);
        QVERIFY(sink.text.starts_with("\"'=1+1\""));
        const Tensor parsed = parseTensor(QString::fromStdString(sink.text), T::STRING);
        for (qsizetype index = 0; index < texts.size(); ++index)
            QCOMPARE(formatElement(parsed, index), texts[index]);
    }
};

const bool tableReaderSuite = addSuite<TableReaderTest>();

} // namespace lapidary::test

#include "table_reader_test.moc"
