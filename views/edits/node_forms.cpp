#include "views/edits/forms.h"

#include "model/ir/graph/references.h"
#include "views/inspector/inspector.h"

#include <QListWidget>

namespace lapidary {
namespace {

void showDoc(QTextBrowser& pane, const OperatorSchema& doc)
{
    // Not set as placeholder text, which displays only one line.
    const QString hint = Tr::tr("Choose an operator to read about it, or type the name and domain of your own.");
    const QString heading = formatMessage(Tr::tr("### %1, since opset %2"), doc.name, doc.since);
    pane.document()->setMarkdown(doc.since == 0 ? hint : heading + "\n\n" + formatSchemaMarkdown(doc),
                                 QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                                     QTextDocument::MarkdownNoHTML);
    pane.moveCursor(QTextCursor::Start);
}

QTextBrowser* addDocPane(EditDialog& dialog)
{
    auto* pane = new QTextBrowser;
    pane->setAccessibleName(Tr::tr("Documentation"));
    pane->setOpenLinks(false);
    showDoc(*pane, {});
    dialog.addPane(pane, 360, false);
    return pane;
}

/// Returns a label such as "W: conv.weight" for each actual or possible input of `node`.
QStringList describeInputs(const Index& index, const Node& node, const OperatorSchema& doc)
{
    const QStringList names = index.getNames(node.inputs);
    const bool isVariadic =
        !doc.inputs.empty() && doc.inputs.back().arity == OperatorSchema::Parameter::Arity::Variadic;
    const size_t count = std::max(node.inputs.size() + (isVariadic || doc.inputs.empty() ? 1 : 0), doc.inputs.size());
    QStringList labels;
    for (size_t slot = 0; slot < count; ++slot)
        labels << Tr::tr("%1: %2").arg(OperatorSchema::getParameterName(doc.inputs, slot),
                                       names.value(slot).isEmpty() ? Tr::tr("omitted") : names[slot]);
    return labels;
}

/// The fields of a new node. `start` specifies its insertion point and its initial inputs and outputs.
class NodeForm : public QObject {
public:
    NodeForm(EditDialog& dialog, const EditSelection& selection, ScopeId scope, AddNode start)
        : QObject(&dialog), m_model(selection.model), m_initialEdit(std::move(start)),
          m_valueNames(makeValueNameModel(selection.model, scope, this)), m_list(new QListWidget),
          m_docs(addDocPane(dialog)),
          m_op(dialog.addLineEdit(Tr::tr("&Operator"), {}, Tr::tr("Type to search, or name your own"))),
          m_domain(dialog.addLineEdit(Tr::tr("&Domain"), {}, Tr::tr("ai.onnx"))),
          m_version(dialog.add(Tr::tr("Domain &version"), new QSpinBox)),
          m_name(dialog.addLineEdit(Tr::tr("&Name"), {}, Tr::tr("Automatic"))),
          m_consumer(dialog.add(Tr::tr("&Feeds"), makeComboBox({}, {Tr::tr("Every consumer")}))),
          m_inputs(dialog.add(Tr::tr("Inputs"), new RowList)), m_outputs(dialog.add(Tr::tr("Outputs"), new RowList)),
          m_attributes(dialog.add(Tr::tr("Attributes"), new AttributeRows))
    {
        m_list->setAccessibleName(Tr::tr("Operators"));
        m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        dialog.addPane(m_list, 200, true);
        dialog.addHint(
            Tr::tr("An input is a value's name, or a constant such as =0.5 or =[1, -1]. An empty input is omitted."));
        m_version->setRange(1, std::numeric_limits<int>::max());
        listConsumers(selection);
        dialog.setRowVisible(m_consumer, m_consumer->count() > 2);
        for (const NamedArgument& output : m_initialEdit.outputs)
            m_outputs->addRow(makeOutputRow(toQt(output.name)), true);
        m_inputs->addAppendButton(Tr::tr("Add Input"), [this] { return makeInputRow(m_inputs->rows().size(), {}); });
        m_outputs->addAppendButton(Tr::tr("Add Output"), [] { return makeOutputRow({}); });
        listInitialInputs();

        const auto updateOperator = [this, &dialog] {
            const std::string domain = m_domain->text().toStdString();
            const int imported = m_model.index().opset(domain);
            dialog.setRowVisible(m_version, imported == 0 && !domain.empty());
            showOperator(
                fetchDocumentedSchema(domain, m_op->text().toStdString(), imported == 0 ? m_version->value() : imported)
                    .value_or(OperatorSchema()));
        };
        for (QWidget* field : std::initializer_list<QWidget*>{m_op, m_domain, m_version})
            connectFieldChanged(field, this, updateOperator);
        connectFieldChanged(&m_attributes->rows(), this, [&dialog] { emit dialog.changed(); });
        connect(m_op, &QLineEdit::textEdited, this, [this] { filterOperators(); });
        connect(m_list, &QListWidget::itemSelectionChanged, this, [this] { applySelectedOperator(); });
        dialog.setRowVisible(m_version, false);
        dialog.setEdit([this] { return makeEdit(); });
        m_loadJob.start([model = m_model](const Context&) { return listOperators(model.index()); },
                        [this](Result<std::vector<OperatorName>> operators) {
                            m_operators = std::move(operators).value_or(m_operators);
                            for (const OperatorName& each : m_operators)
                                m_list->addItem(
                                    toQt(each.domain.empty() ? each.name : each.name + " (" + each.domain + ')'));
                            filterOperators();
                        });
    }

private:
    void listConsumers(const EditSelection& selection)
    {
        std::set<NodeId> consumers;
        for (const Use& use :
             m_initialEdit.on.empty() ? std::vector<Use>() : selection.index().value(selection.value()).uses)
            consumers.insert(use.node);
        for (const std::string& reference :
             makeNodeReferences(selection.index(), std::vector(consumers.begin(), consumers.end())))
            m_consumer->addItem(Tr::tr("Only %1").arg(reference), toQt(reference));
    }

    void filterOperators()
    {
        m_list->clearSelection();
        for (int row = 0; row < m_list->count(); ++row)
            m_list->setRowHidden(row, !m_list->item(row)->text().contains(m_op->text(), Qt::CaseInsensitive));
    }

    void applySelectedOperator()
    {
        for (const QListWidgetItem* item : m_list->selectedItems()) {
            const OperatorName& selected = m_operators[m_list->row(item)];
            m_version->setValue(selected.version);
            m_domain->setText(toQt(selected.domain));
            m_op->setText(toQt(selected.name));
        }
    }

    RowList::Row makeInputRow(size_t slot, const QString& text) const
    {
        QLineEdit* line = makeNameLineEdit(Tr::tr("Input %1").arg(slot), text, m_valueNames);
        if (slot < m_doc.inputs.size() && m_doc.inputs[slot].arity == OperatorSchema::Parameter::Arity::Optional)
            line->setPlaceholderText(Tr::tr("Optional"));
        return {makeNameLabel(toQt(OperatorSchema::getParameterName(m_doc.inputs, slot))), line};
    }

    static RowList::Row makeOutputRow(const QString& name)
    {
        return {makeLineEdit(Tr::tr("Output name"), name, Tr::tr("Automatic name")),
                makeLineEdit(Tr::tr("Output type"), {}, Tr::tr("Inferred, or float32[N,4]"))};
    }

    void listInputs(const std::vector<std::string>& typed)
    {
        m_inputs->clear();
        for (size_t slot = 0; slot < std::max(typed.size(), m_doc.inputs.size()); ++slot)
            m_inputs->addRow(makeInputRow(slot, slot < typed.size() ? toQt(typed[slot]) : QString()));
    }

    /// Lists the initial inputs, truncated to the operator's input count: a Relu that replaces a Clip drops the bounds.
    void listInitialInputs()
    {
        const bool acceptsAllInputs =
            m_doc.inputs.empty() || m_doc.inputs.back().arity == OperatorSchema::Parameter::Arity::Variadic;
        listInputs({std::from_range,
                    m_initialEdit.inputs |
                        std::views::take(acceptsAllInputs ? m_initialEdit.inputs.size() : m_doc.inputs.size())});
        m_initialInputs = m_inputs->columnTexts(1);
    }

    void showOperator(OperatorSchema doc)
    {
        if (doc.name == m_doc.name && doc.since == m_doc.since)
            return;
        m_doc = std::move(doc);
        showDoc(*m_docs, m_doc);
        if (m_inputs->columnTexts(1) == m_initialInputs)
            listInitialInputs();
        else
            listInputs(m_inputs->columnTexts(1));

        const std::vector<std::string> names = m_outputs->columnTexts(0);
        const auto required =
            std::ranges::count(m_doc.outputs, OperatorSchema::Parameter::Arity::One, &OperatorSchema::Parameter::arity);
        if (names.empty() && m_outputs->columnTexts(1).empty())
            m_outputs->clear();
        while (m_outputs->rows().size() < std::max<qsizetype>(required, 1))
            m_outputs->addRow(makeOutputRow({}), true);

        onnx::NodeProto node;
        node.set_op_type(m_doc.name);
        node.set_domain(m_doc.domain);
        m_attributes->list(node, m_doc);
    }

    AddNode makeEdit() const
    {
        AddNode edit{m_op->text().trimmed().toStdString(), m_domain->text().trimmed().toStdString(), m_version->value(),
                     m_name->text().toStdString(), m_inputs->columnTexts(1)};
        for (const RowList::Row& row : m_outputs->rows())
            edit.outputs.push_back({getFieldText(row[0]).toStdString(), getFieldText(row[1])});
        edit.attributes = m_attributes->computeChanges().set;
        edit.on = m_initialEdit.on;
        edit.consumer = m_consumer->currentData().toString().toStdString();
        edit.replacing = m_initialEdit.replacing;
        return edit;
    }

    Model m_model;
    AddNode m_initialEdit;
    QAbstractItemModel* m_valueNames;
    QListWidget* m_list;
    QTextBrowser* m_docs;
    QLineEdit* m_op;
    QLineEdit* m_domain;
    QSpinBox* m_version;
    QLineEdit* m_name;
    QComboBox* m_consumer;
    RowList* m_inputs;
    RowList* m_outputs;
    AttributeRows* m_attributes;
    OperatorSchema m_doc;
    std::vector<std::string> m_initialInputs;
    std::vector<OperatorName> m_operators;
    Job m_loadJob;
};

} // namespace

void buildAddNodeForm(EditDialog& dialog, const EditSelection& selection)
{
    const ValueId value = selection.value();
    new NodeForm(dialog, selection, value == noId ? mainScope : selection.index().value(value).scope,
                 {.inputs = {value == noId ? "" : makeValueReference(selection.index(), value)}, .outputs = {{}}});
}

void buildInsertNodeForm(EditDialog& dialog, const EditSelection& selection)
{
    const std::string edge = makeValueReference(selection.index(), selection.value());
    new NodeForm(dialog, selection, selection.index().value(selection.value()).scope,
                 {.inputs = {edge}, .outputs = {{}}, .on = edge});
}

void buildReplaceNodesForm(EditDialog& dialog, const EditSelection& selection)
{
    const Index& index = selection.index();
    const std::vector<NodeId> nodes = findOutermostNodes(index, selection.nodes);
    const Boundary boundary = computeBoundary(index, nodes);
    AddNode start{.inputs =
                      getValueNames(index, nodes.size() == 1 ? index.node(nodes.front()).inputs : boundary.inputs),
                  .replacing = makeNodeReferences(index, nodes)};
    for (const std::string& name : getValueNames(index, boundary.outputs))
        start.outputs.push_back({name});
    new NodeForm(dialog, selection, index.node(nodes.front()).scope, start);
}

void buildAttributesForm(EditDialog& dialog, const EditSelection& selection)
{
    const Node& node = selection.index().node(selection.item.node);
    const OperatorSchema doc = findNodeSchema(selection.index(), node).value_or(OperatorSchema());
    dialog.addHint(Tr::tr("Attributes of %1. An unchecked attribute has its default value.")
                       .arg(selection.index().describe(selection.item.node)));
    auto* attributes = dialog.add({}, new AttributeRows);
    attributes->list(*node.proto, doc);
    connectFieldChanged(&attributes->rows(), &dialog, [&dialog] { emit dialog.changed(); });
    if (doc.since != 0)
        showDoc(*addDocPane(dialog), doc);
    dialog.setEdit([attributes, reference = makeNodeReference(selection.index(), selection.item.node)] {
        SetAttributes edit = attributes->computeChanges();
        edit.node = reference;
        return edit;
    });
}

void buildReconnectForm(EditDialog& dialog, const EditSelection& selection)
{
    const Index& index = selection.index();
    const Node& node = index.node(selection.item.node);
    const QStringList names = index.getNames(node.inputs);
    QComboBox* input = dialog.add(
        Tr::tr("&Input"),
        makeComboBox({}, describeInputs(index, node, findNodeSchema(index, node).value_or(OperatorSchema()))));
    QLineEdit* value =
        dialog.add(Tr::tr("&Consumes"),
                   makeNameLineEdit({}, names.value(0), makeValueNameModel(selection.model, node.scope, &dialog)));
    dialog.addHint(Tr::tr("A value's name, or a constant such as =0.5 or =[1, -1]. If empty, the input is omitted."));
    connectFieldChanged(input, value, [=] { value->setText(names.value(input->currentIndex())); });
    const auto undefinedInput =
        std::ranges::find_if(node.inputs, [&](ValueId id) { return id != noId && !index.value(id).isDefined(); });
    if (undefinedInput != node.inputs.end())
        input->setCurrentIndex(static_cast<int>(undefinedInput - node.inputs.begin()));
    dialog.setEdit([=, reference = makeNodeReference(index, selection.item.node)] {
        return ReconnectInput{reference, input->currentIndex(), value->text().toStdString()};
    });
}

void buildBypassForm(EditDialog& dialog, const EditSelection& selection)
{
    const Index& index = selection.index();
    const Node& node = index.node(selection.item.node);
    const auto isNonConstant = [&](ValueId id) { return id != noId && !findConstant(index, id); };
    QComboBox* input = dialog.add(Tr::tr("In&put to forward"), makeComboBox({}, index.getNames(node.inputs)));
    if (const auto first = std::ranges::find_if(node.inputs, isNonConstant); first != node.inputs.end())
        input->setCurrentIndex(static_cast<int>(first - node.inputs.begin()));
    if (std::ranges::count_if(node.inputs, isNonConstant) < 2)
        dialog.enableImmediateApply();
    dialog.setEdit([input, reference = makeNodeReference(index, selection.item.node)] {
        return BypassNode{reference, std::max(0, input->currentIndex())};
    });
}

void buildDeleteForm(EditDialog& dialog, const EditSelection& selection)
{
    dialog.enableImmediateApply();
    dialog.setEdit([edit = DeleteNodes{makeNodeReferences(selection.index(),
                                                          findOutermostNodes(selection.index(), selection.nodes))}] {
        return Edit(edit, {.force = true}); // users delete a node first, and reconnect its consumers next
    });
}

void buildPruneForm(EditDialog& dialog, const EditSelection& /*selection*/)
{
    dialog.enableImmediateApply();
    dialog.setEdit([] { return Prune(); });
}

} // namespace lapidary
