#include "views/edits/forms.h"

#include "model/edits/weights/weight_edits.h"
#include "model/ir/graph/references.h"
#include "views/common/dialogs.h"

namespace lapidary {
namespace {

/// The bar above a weight's table. It keeps the page synchronized with the document.
class WeightBar : public QWidget {
public:
    WeightBar(TensorPage& page, Document& document, std::string& reference)
        : m_page(page), m_document(document), m_reference(reference), m_hint(makeHintLabel()),
          m_replace(makeAction(this, Tr::tr("Replace &Weight…"), {}, [this] { showReplaceDialog(); }))
    {
        auto* layout = makeRow(this, {{m_hint, 1}}, {10, 3, 6, 3});
        for (QAction* action : makeUndoActions(document.undoStack(), this) << m_replace) {
            layout->addWidget(makeToolButton(action, Qt::ToolButtonTextBesideIcon));
            addAction(action);
        }

        connect(&document, &Document::modelChanged, this,
                [this](const Model& previous) { handleModelChanged(previous); });
        connect(&document, &QObject::destroyed, this, [this] {
            m_page.setCellEditor(nullptr);
            delete this;
        });
        handleModelChanged(document.current());
    }

private:
    void handleModelChanged(const Model& previous)
    {
        const Model& model = m_document.current();
        const Index& index = model.index();
        const onnx::TensorProto* before = m_id == noId ? nullptr : findDenseConstant(previous.index(), m_id);
        m_id = m_id == noId ? catchErrors([&] { return findValue(index, m_reference); }).value_or(noId)
                            : findCorrespondingItem(Item::fromValue(m_id), previous.index(), index).value;
        if (m_id != noId && !findConstant(index, m_id))
            m_id = noId;
        if (m_id != noId) {
            m_reference = makeValueReference(index, m_id);
            m_page.setWindowTitle(toQt(index.value(m_id).name));
            if (!before || !findDenseConstant(index, m_id) ||
                before->SerializeAsString() != findDenseConstant(index, m_id)->SerializeAsString())
                m_page.load(makeWeightLoader(model, m_id));
        }
        updateEditor();
    }

    void updateEditor()
    {
        m_replace->setEnabled(m_id != noId);
        m_hint->setText(
            m_id == noId
                ? Tr::tr("The model no longer has this weight.")
                : Tr::tr("Typing in the table of stored values changes the model. Save it from the model's tab."));
        m_page.setCellEditor(m_id == noId ? CellEditor() : [this](std::int64_t element, const Tensor& value) {
            setCell(element, value);
        });
    }

    void setCell(std::int64_t element, const Tensor& value)
    {
        const Dims dims =
            catchErrors([&] { return readWeightTensor(m_document.current(), m_id).dims; }).value_or(Dims());
        m_document.apply(SetCells{m_reference, {Cell::fromFlatIndex(dims, element, formatElement(value, 0))}},
                         [page = QPointer(&m_page)](const Result<EditResult>& result) {
                             if (!result && page)
                                 showDiagnostic(page, result.error());
                         });
    }

    void showReplaceDialog()
    {
        auto* dialog = new EditDialog(m_document, Tr::tr("Replace Weight"), this);
        buildReplaceWeightForm(*dialog, {m_document.current(), m_document.shapes(), Item::fromValue(m_id)});
        dialog->start();
    }

    TensorPage& m_page;
    Document& m_document;
    ValueId m_id = noId; ///< noId while the model has no such weight.
    std::string& m_reference;
    QLabel* m_hint;
    QAction* m_replace;
};

class EditableWeightPage : public TensorPage {
public:
    EditableWeightPage(Document& document, ValueId id)
        : TensorPage(toQt(document.current().index().value(id).name), makeWeightLoader(document.current(), id)),
          m_reference(makeValueReference(document.current().index(), id))
    {
        attachDocument(document);
    }

    ~EditableWeightPage() override { delete m_bar; } // before the reference that it holds

    void attachDocument(Document& document)
    {
        m_bar = new WeightBar(*this, document, m_reference);
        addBar(m_bar);
        emit actionsChanged();
    }

    QList<QAction*> getMenuActions(Menu menu) const override
    {
        return (menu == Menu::Edit && m_bar ? m_bar->actions() : QList<QAction*>()) + TensorPage::getMenuActions(menu);
    }

private:
    std::string m_reference;
    QPointer<QWidget> m_bar;
};

} // namespace

TensorPage* makeEditableWeightPage(Document& document, ValueId id)
{
    return new EditableWeightPage(document, id);
}

void attachWeightPage(TensorPage& page, Document& document)
{
    static_cast<EditableWeightPage&>(page).attachDocument(document);
}

} // namespace lapidary
