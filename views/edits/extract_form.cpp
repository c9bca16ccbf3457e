#include "views/edits/forms.h"

#include "model/edits/interface/port_edits.h"
#include "model/ir/graph/references.h"
#include "views/graph/graph_view.h"

namespace lapidary {

ExtractForm::ExtractForm(EditDialog& dialog, Document& document, Selection& selection, GraphView& view)
    : QObject(&dialog), m_dialog(dialog), m_document(document), m_view(view),
      m_valueNames(makeValueNameModel(document.current(), mainScope, this)),
      m_nodeRows(dialog.add(tr("Nodes"), new RowList)), m_from(dialog.add(tr("From"), new RowList)),
      m_to(dialog.add(tr("To"), new RowList)), m_summary(dialog.addHint({})),
      m_inputs(dialog.add(tr("Inputs"), new RowList)), m_outputs(dialog.add(tr("Outputs"), new RowList)),
      m_sizes(dialog.add(tr("Trial run at"), makeInputSizeRows(document.current().index()))),
      m_inferTypesButton(makeButton(tr("Find the Types by a Trial &Run"), this, [this] { inferTypesByRun(); }))
{
    m_inferTypesButton->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    dialog.add({}, m_inferTypesButton);

    for (RowList* list : {m_from, m_to}) {
        list->addAppendButton(list == m_from ? tr("Add a &Start") : tr("Add an &End"), [this, list, &selection] {
            const EditSelection editSelection{m_document.current(), {}, selection.current()};
            return RowList::Row{makeValueLineEdit(*list, editSelection.valueName())};
        });
    }
    for (const RowList* list : {m_nodeRows, m_from, m_to})
        connect(list, &RowList::changed, this, &ExtractForm::computeSubgraph);

    connect(&document, &Document::modelChanged, this, [this] {
        m_subgraphNodes.clear(); // the node ids refer to the previous snapshot
        m_inferTypesButton->setEnabled(false);
        computeSubgraph();
    });
    connect(&document, &Document::shapesChanged, this, &ExtractForm::computeSubgraph);
    connect(&selection, &Selection::changed, this, [this] { m_view.setTrace(m_subgraphNodes); });
    connect(&dialog, &QDialog::finished, this, [this] {
        m_view.setTrace({});
        delete this; // immediately, so that it cannot update the highlight again
    });
    dialog.setEdit([this] { return makeEdit(); });
    showSubgraph(std::unexpected(Diagnostic{}));
    computeSubgraph();
}

QLineEdit* ExtractForm::makeValueLineEdit(const RowList& list, const QString& value)
{
    QLineEdit* line = makeNameLineEdit(&list == m_from ? tr("Start") : tr("End"), value, m_valueNames);
    line->setPlaceholderText(tr("Part of a value's name"));
    return line;
}

void ExtractForm::addValue(RowList& list, const QString& value)
{
    if (!value.isEmpty() && !std::ranges::contains(list.columnTexts(0), value.toStdString()))
        list.addRow({makeValueLineEdit(list, value)}, true);
}

void ExtractForm::keepNodes(const std::vector<NodeId>& nodes)
{
    m_nodes = makeNodeReferences(m_document.current().index(), nodes);
    m_nodeRows->clear();
    m_nodeRows->addRow({makeNameLabel(formatBriefList(m_nodes))}, true);
}

ExtractPart ExtractForm::makeEdit() const
{
    ExtractPart edit{m_from->columnTexts(0), m_to->columnTexts(0),
                     m_nodeRows->rows().isEmpty() ? std::vector<std::string>() : m_nodes, m_inputs->settings(),
                     m_sizes->settings()};
    edit.types.append_range(m_outputs->settings());
    std::erase(edit.from, "");
    std::erase(edit.to, "");
    return edit;
}

void ExtractForm::computeSubgraph()
{
    m_dialog.setRowVisible(m_nodeRows, !m_nodeRows->rows().isEmpty());
    m_job.start([edit = makeEdit(),
                 model = m_document.current()](const Context&) { return edit.computeSubgraph(model.index()); },
                [this](const Result<ExtractPart::GraphCut>& cut) { showSubgraph(cut); });
}

void ExtractForm::showSubgraph(const Result<ExtractPart::GraphCut>& cut)
{
    const Index& index = m_document.current().index();
    const ExtractPart requestedEdit = makeEdit();
    m_subgraphNodes.clear();
    m_ports.clear();
    for (NodeId id = 0; cut && id < std::ssize(index.nodes()); ++id) {
        if (cut->parts.nodes[id])
            m_subgraphNodes.push_back(id);
    }
    m_view.setTrace(m_subgraphNodes);

    bool needsExecution = false;
    for (RowList* list : {m_inputs, m_outputs}) {
        list->clear();
        m_dialog.setRowVisible(list, cut.has_value());
        for (const ValueId id : !cut ? std::vector<ValueId>() : list == m_inputs ? cut->inputs : cut->outputs) {
            const QString name = toQt(index.value(id).name);
            const ValueType& type = m_document.shapes()->type(id);
            const auto typed = std::ranges::find(requestedEdit.types, index.value(id).name, &NamedArgument::name);
            list->addRow(
                {makeNameLabel(name),
                 makeLineEdit(tr("Type of %1").arg(name), typed == requestedEdit.types.end() ? QString() : typed->value,
                              isDeclarable(type) ? formatType(type)
                                                 : tr("Unknown: enter it, or infer it by a trial run"))});
            m_ports.push_back(id);
            needsExecution |= !isDeclarable(type) && m_document.shapes()->inferred;
        }
    }
    m_dialog.setRowVisible(m_sizes, needsExecution && !m_sizes->rows().isEmpty());
    m_dialog.setRowVisible(m_inferTypesButton, needsExecution);
    m_inferTypesButton->setEnabled(true);

    const bool isBlank = requestedEdit.from.empty() && requestedEdit.to.empty() && requestedEdit.nodes.empty();
    QString summary = tr("Select an edge or a node in the graph, and add it as a start or an end.");
    if (cut)
        summary = tr("The subgraph has %1 of %2 nodes. It replaces the model; Save As keeps the original file.")
                      .arg(formatCount(std::ssize(m_subgraphNodes)), formatCount(std::ssize(index.nodes()))) +
                  u' ' + cut->notes.join(u' ');
    m_summary->setText(replaceBackticksWithQuotes(cut || isBlank ? summary.trimmed() : cut.error().message));
}

void ExtractForm::inferTypesByRun()
{
    using TypeInferenceResult = std::pair<PortTypes, QStringList>;
    m_inferTypesButton->setEnabled(false);
    m_summary->setText(tr("Running…"));
    const auto work = [edit = makeEdit(), ports = m_ports, model = m_document.current()](const Context& context) {
        TypeInferenceResult inference;
        inference.first = findPortTypes(model, ports, edit.types, edit.sizes, inference.second, context);
        return inference;
    };
    m_job.start(work, [this](const Result<TypeInferenceResult>& inference) {
        m_inferTypesButton->setEnabled(true);
        m_summary->setText(
            replaceBackticksWithQuotes(inference ? inference->second.join(u' ') : inference.error().message));
        const QList<RowList::Row> rows = m_inputs->rows() + m_outputs->rows();
        for (qsizetype row = 0; inference && row < rows.size(); ++row)
            static_cast<QLineEdit*>(rows[row][1])->setPlaceholderText(formatType(inference->first.at(m_ports[row])));
    });
}

} // namespace lapidary
