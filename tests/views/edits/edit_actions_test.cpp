#include "model/ir/graph/references.h"
#include "tests/model/edits/edit_checks.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/compare/changes_panel.h"
#include "views/edits/edit_actions.h"
#include "views/edits/edit_dialog.h"
#include "views/edits/forms.h"
#include "views/graph/graph_panel.h"
#include "views/interface/interface_panel.h"
#include "views/model_page/model_page.h"
#include "views/model_page/workspace.h"
#include "views/tensor/table/tensor_table.h"

#include <QCheckBox>
#include <QListWidget>
#include <QSpinBox>
#include <QTextBrowser>

namespace lapidary::test {

class EditActionsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<ModelPage> m_page;

    void openGraph(const std::string& graph)
    {
        m_page.reset();
        m_page = std::make_unique<ModelPage>(writeFile("model.onnx", getModelBytes(parseModel(graph))));
        m_page->resize(1280, 720);
        m_page->show();
        QTRY_VERIFY(m_page->isIdle());
    }

    Document& document() { return *m_page->document(); }
    const Model& model() { return document().current(); }
    EditActions& getEditActions() { return *m_page->findChild<EditActions*>(); }
    EditDialog& getEditDialog() { return *m_page->findChildren<EditDialog*>().constLast(); }

    void selectValue(const char* name)
    {
        m_page->workspace()->selection().select(Item::fromValue(model().index().find(name)));
    }
    void selectProducer(const char* name)
    {
        m_page->workspace()->selection().select(
            Item::fromNode(model().index().value(model().index().find(name)).producer));
    }

    QAction& findAction(const QString& text)
    {
        for (QAction* action : getEditActions().findChildren<QAction*>()) {
            if (action->iconText().remove(u'…') == text)
                return *action;
        }
        throwError(DiagnosticCode::InternalError, "no command " + text);
    }

    /// Returns the dialog's field with the accessible name `name`, waiting until it is created.
    template <typename Field = QLineEdit>
    Field* waitForField(const QString& name)
    {
        Field* found = nullptr;
        const auto find = [&] {
            for (Field* candidate : getEditDialog().findChildren<Field*>())
                found = candidate->accessibleName() == name ? candidate : found;
            return found != nullptr;
        };
        if (!QTest::qWaitFor(find))
            throwError(DiagnosticCode::InternalError, "no field " + name);
        return found;
    }

    void typeInField(const QString& name, const QString& text)
    {
        waitForField(name)->clear();
        QTest::keyClicks(waitForField(name), text);
    }

    /// Clicks a button of the dialog, and waits for any edit that it starts.
    void clickButton(const QString& text)
    {
        const QList<QAbstractButton*> buttons = getEditDialog().findChildren<QAbstractButton*>();
        const auto button = std::ranges::find_if(buttons, [&](QAbstractButton* candidate) {
            return candidate->text().remove(u'&') == text || candidate->accessibleName() == text;
        });
        QVERIFY2(button != buttons.end(), qPrintable(text));
        (*button)->click();
        QTRY_VERIFY(!document().isBusy());
    }

    QString getErrorText() { return getEditDialog().findChild<Banner*>()->message(); }

private slots:
    void init()
    {
        openGraph(R"(g (float[1,3,2,2] x) => (float[1,3,2,2] y) <float[2] w = {2, 3}> {
            [mul] m = Mul(x, w) [act] a = LeakyRelu <alpha = 0.5> (m) [flip] y = Neg(a) })");
    }

    void cleanup() { m_page.reset(); }

    void prefixShowsPreviewThenComparison()
    {
        findAction("Prefix Names").trigger();
        typeInField("Prefix", "p/");
        waitForField<QCheckBox>("Inputs")->click();
        const QAbstractItemModel* preview = waitForField<QTreeView>("Preview")->model();
        QTRY_COMPARE(preview->rowCount(), 7);
        QCOMPARE(preview->index(0, 2).data().toString(), "p/w");
        clickButton("Apply");
        QCOMPARE(formatModelInterface(model()), "x float32[1×3×2×2] -> p/y float32[1×3×2×2]");
        QVERIFY(m_page->findChild<HistoryComparison*>()->isVisible());
    }

    void defaultFormAppliesDescribedEdit()
    {
        findAction("Expand Output Dimension").trigger();
        waitForField<QSpinBox>("New axis")->setValue(-1);
        clickButton("Apply");
        QCOMPARE(formatModelInterface(model()), "x float32[1×3×2×2] -> y float32[1×3×2×2×1]");
    }

    void rejectedEditKeepsDialogOpen()
    {
        selectValue("m");
        findAction("Rename").trigger();
        typeInField("Name", "a");
        clickButton("Apply");
        QVERIFY(getEditDialog().isVisible() && getErrorText().contains("another value"));
        typeInField("Name", "product");
        clickButton("Apply");
        QCOMPARE(model().graph().node(1).input(0), "product");
    }

    void contextMenuDependsOnSelection()
    {
        const auto listContextActions = [&] {
            QMenu menu;
            emit m_page->workspace()->graph().contextMenuAboutToShow(&menu, {});
            return menu.actions();
        };
        selectValue("x");
        QVERIFY(listContextActions().contains(&findAction("Add Preprocessing")) &&
                !listContextActions().contains(&findAction("Bypass")));
        selectProducer("a");
        QVERIFY(!listContextActions().contains(&findAction("Add Preprocessing")) &&
                listContextActions().contains(&findAction("Bypass")));
    }

    void reconnectFixesErrorAfterDelete()
    {
        selectProducer("a");
        findAction("Delete").trigger();
        QTRY_VERIFY(m_page->isIdle() && countErrors(document().shapes()->diagnostics) == 1);
        selectProducer("y");
        findAction("Reconnect an Input").trigger();
        typeInField("Consumes", "m");
        clickButton("Apply");
        QCOMPARE(getFirstError(model()), "");
    }

    void insertNodeListsOperatorSchemas()
    {
        selectValue("a");
        findAction("Insert Node After").trigger();
        auto* operators = waitForField<QListWidget>("Operators");
        QTRY_VERIFY(operators->count() > 100);
        operators->setCurrentItem(operators->findItems("Cast", Qt::MatchExactly).at(0));
        QVERIFY(waitForField<QTextBrowser>("Documentation")->toPlainText().contains("casts the elements"));
        waitForField<QComboBox>("to")->setCurrentText("int32");
        clickButton("Apply");
        QCOMPARE(formatOperatorSequence(model()), "Mul LeakyRelu Cast Neg");
        QCOMPARE(formatModelInterface(model()), "x float32[1×3×2×2] -> y int32[1×3×2×2]");
    }

    void replaceSelectionInsertsCustomOperator()
    {
        m_page->workspace()->selection().selectNodes({0, 1});
        findAction("Replace with a Node").trigger();
        typeInField("Operator", "Fused");
        typeInField("Domain", "trt.plugins");
        clickButton("Add Attribute");
        typeInField("Attribute name", "taps");
        waitForField<QComboBox>("Attribute type")->setCurrentText("ints");
        typeInField("Attribute value", "3");
        clickButton("Apply");
        QCOMPARE(formatOperatorSequence(model()), "Fused Neg");
        QCOMPARE(model().graph().node(0).attribute(0).ints_size(), 1);
    }

    void editWithNewErrorsRequiresConfirmation()
    {
        selectValue("w");
        findAction("Replace Weight").trigger();
        typeInField("Or elements", "[1, 2, 3, 4, 5]");
        clickButton("Apply");
        QVERIFY(getErrorText().contains("`mul`") && !document().isModified());
        clickButton("Apply Anyway");
        QVERIFY(document().isModified());
    }

    void editAttributesSetsAndRemovesAttribute()
    {
        selectProducer("a");
        findAction("Edit Attributes").trigger();
        typeInField("alpha", "0.125");
        clickButton("Apply");
        QCOMPARE(model().graph().node(1).attribute(0).f(), 0.125F);
        findAction("Edit Attributes").trigger();
        clickButton("Set alpha");
        clickButton("Apply");
        QCOMPARE(model().graph().node(1).attribute_size(), 0);
    }

    void mergeProposesConnections()
    {
        writeFile("head.onnx", getModelBytes(parseModel(
                                   "g (int64[1] k, float[N,3,2,2] in) => (float[N,3,2,2] out) { out = Abs(in) }")));
        findAction("Merge with Another Model").trigger();
        waitForField("Other model")->setText("head.onnx");
        QVERIFY(waitForField<QComboBox>("Source of in")->currentText().startsWith("y "));
        QCOMPARE(waitForField<QComboBox>("Source of k")->currentIndex(), 0);
        waitForField<QListWidget>("Outputs")->item(0)->setCheckState(Qt::Checked);
        typeInField("Producer", "us");
        clickButton("Apply");
        QCOMPARE(formatModelInterface(model()),
                 "x float32[1×3×2×2], k int64[1] -> y float32[1×3×2×2], out float32[1×3×2×2]");
        QCOMPARE(model().skeleton().producer_name(), "us");
    }

    void extractPreviewsSubgraph()
    {
        selectValue("m");
        findAction("Extract from Here").trigger();
        QCOMPARE(waitForField("Type of y")->placeholderText(), "float32[1×3×2×2]");
        selectValue("a");
        findAction("Extract up to Here").trigger();
        waitForField("Type of a");
        QVERIFY(std::ranges::any_of(getEditDialog().findChildren<QLabel*>(),
                                    [](QLabel* label) { return label->text().contains("1 of 3 nodes"); }));
        clickButton("Apply");
        QCOMPARE(formatModelInterface(model()), "m float32[1×3×2×2] -> a float32[1×3×2×2]");
    }

    void extractCutsInsideBranch()
    {
        openGraph(R"(g (bool c, float[2] x) => (float[2] y) { y = If(c) <
            then_branch = t () => (float[2] a) { m = Abs(x) a = Neg(m) }, else_branch = e () => (float[2] b) { b = Relu(x) }> })");
        m_page->workspace()->selection().select(Item::fromValue(findValue(model().index(), "m")));
        findAction("Extract up to Here").trigger();
        waitForField("Type of m");
        clickButton("Apply");
        QCOMPARE(formatModelInterface(model()), "x float32[2] -> m float32[2]");
    }

    void wildcardDialogFocusesFirstField()
    {
        showWildcardDialog(m_page.get(), model(), [](const NamedArgument&) {});
        auto* dialog = m_page->findChild<FormDialog*>();
        QTRY_VERIFY(dialog->focusWidget());
        QCOMPARE(dialog->focusWidget()->accessibleName(), "Inputs named");
    }

    void applyRecipeReproducesPortEdits()
    {
        findAction("Add Preprocessing").trigger();
        waitForField<QComboBox>("Preset")->setCurrentIndex(3);
        clickButton("Take uint8");
        clickButton("Apply");
        findAction("Switch NCHW and NHWC").trigger();
        waitForField<QComboBox>("Switch")->setCurrentIndex(0);
        clickButton("Apply");
        selectValue("m");
        findAction("Make an Output").trigger();
        QTRY_VERIFY(!document().isBusy());
        findAction("Reorder").trigger();
        waitForField<QListWidget>("Outputs")->setCurrentRow(1);
        waitForField<QListWidget>("Outputs")
            ->parentWidget()
            ->findChild<QAbstractButton*>(Qt::FindDirectChildrenOnly)
            ->click();
        clickButton("Apply");
        findAction("Edit Metadata").trigger();
        clickButton("Add Entry");
        typeInField("Key", "licence");
        typeInField("Value", "MIT");
        clickButton("Apply");
        QCOMPARE(formatModelInterface(model()), "x uint8[1×2×2×3] -> m float32[1×3×2×2], y float32[1×3×2×2]");
        QCOMPARE(model().skeleton().metadata_props().at(0).value(), "MIT");

        const std::string edited = getModelBytes(model());
        getEditActions().saveRecipe("recipe.json");
        QTRY_VERIFY(QFile::exists("recipe.json"));
        document().undoStack().setIndex(0);
        getEditActions().applyRecipe("recipe.json");
        QTRY_VERIFY(m_page->findChild<EditDialog*>() && getEditDialog().isVisible());
        clickButton("Apply");
        QVERIFY(getModelBytes(model()) == edited);
    }

    void weightTableEditsCell()
    {
        // `w` is an overridable initializer whose declared shape differs from its tensor's shape.
        openGraph("g (float[2] x, float[K] w) => (float[2] y) <float[2] w = {2, 3}> { y = Mul(x, w) }");
        const std::unique_ptr<TensorPage> page(makeEditableWeightPage(document(), model().index().find("w")));
        page->show();
        QTRY_VERIFY(page->isIdle() && page->findChild<TensorTable*>());
        const auto getTableModel = [&] { return page->findChild<TensorTable*>()->model(); };
        QVERIFY(getTableModel()->setData(getTableModel()->index(0, 0), "0.1"));
        QTRY_COMPARE(getTableModel()->index(0, 0).data().toString(), "0.1");
        QCOMPARE(readReals(model().tensor(model().graph().initializer(0)), 0, 2), (std::vector<double>{0.1F, 3}));
        auto* table = page->findChild<TensorTable*>();
        const QModelIndex last =
            getTableModel()->index(getTableModel()->rowCount() - 1, getTableModel()->columnCount() - 1);
        table->edit(last);
        QTest::keyClicks(table->findChild<QLineEdit*>(), "7.");
        emit getTableModel() -> dataChanged(last, last);
        QCOMPARE(table->findChild<QLineEdit*>()->text(), "7.");
        QTest::keyClick(table->findChild<QLineEdit*>(), Qt::Key_Escape);
        document().undoStack().undo();
        QTRY_COMPARE(getTableModel()->index(0, 0).data().toString(), "2");
        m_page.reset();
        QVERIFY(!getTableModel()->setData(getTableModel()->index(0, 0), "5"));
    }

    void replaceNodeDropsExtraInputsAndInsertSelectsNode()
    {
        openGraph(
            "g (float[2] x) => (float[2] y) <float low = {0}, float high = {6}> { c = Clip(x, low, high) y = Neg(c) }");
        selectProducer("c");
        findAction("Replace with a Node").trigger();
        typeInField("Operator", "Relu");
        clickButton("Apply");
        QCOMPARE(formatOperatorSequence(model()), "Relu Neg");

        selectValue("c");
        findAction("Insert Node After").trigger();
        typeInField("Operator", "Abs");
        clickButton("Apply");
        QTRY_COMPARE(m_page->workspace()->selection().current(), Item::fromNode(1));
    }

    void closedDialogIgnoresApply()
    {
        selectValue("m");
        findAction("Rename").trigger();
        typeInField("Name", "product");
        getEditDialog().reject();
        clickButton("Apply");
        QCOMPARE(document().steps().size(), 1U);
    }
};

const bool editActionsSuite = addSuite<EditActionsTest>();

} // namespace lapidary::test

#include "edit_actions_test.moc"
