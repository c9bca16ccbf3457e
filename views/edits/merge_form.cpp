#include "views/edits/forms.h"

#include "model/edits/compose/merge_models.h"
#include "views/common/dialogs.h"

namespace lapidary {
namespace {

class MergeForm : public QObject {
public:
    MergeForm(EditDialog& dialog, Model model) : QObject(&dialog), m_dialog(dialog), m_model(std::move(model))
    {
        m_file = dialog.addFileField(Tr::tr("&Other model"), getModelFileFilter());
        m_order = dialog.add(Tr::tr("O&rder"), makeComboBox({}, {Tr::tr("This model first: it feeds the other"),
                                                                 Tr::tr("The other model first: it feeds this one")}));

        dialog.addTab(Tr::tr("Connections"));
        m_hint = dialog.addHint({});
        m_connections = dialog.add({}, new RowList);

        dialog.addTab(Tr::tr("Inputs and Outputs"));
        m_inputs = dialog.add(Tr::tr("&Inputs"), new NameList(Tr::tr("Inputs"), NameList::Reorder | NameList::Check));
        m_outputs =
            dialog.add(Tr::tr("O&utputs"), new NameList(Tr::tr("Outputs"), NameList::Reorder | NameList::Check));
        m_prefix1 = dialog.addLineEdit(Tr::tr("Prefix of the &first"), {}, Tr::tr("None"));
        m_prefix2 = dialog.addLineEdit(Tr::tr("Prefix of the &second"), {}, Tr::tr("None"));
        dialog.addHint(Tr::tr("1: marks names of the first model, and 2: names of the second. Conflicting internal "
                              "names are made unique without a prefix."));

        dialog.addTab(Tr::tr("Description"));
        m_header = addHeaderFields(dialog, m_model.skeleton());
        dialog.resize(760, 1);

        connectFieldChanged(m_file, this, [this] { loadOtherModel(); });
        connectFieldChanged(m_order, this, [this] { listConnections(); });
        dialog.setEdit([this] { return makeEdit(); });
        listConnections();
    }

private:
    bool otherIsFirst() const { return m_order->currentIndex() == 1; }
    const Index& getModelIndex(int modelNumber) const
    {
        return ((modelNumber == 0) == otherIsFirst() ? *m_other : m_model).index();
    }

    void loadOtherModel()
    {
        m_other.reset();
        m_loadJob.abandon();
        listConnections();
        if (!QFileInfo(m_file->text()).isFile()) // the path may be incomplete
            return;
        m_hint->setText(Tr::tr("Opening…"));
        const auto work = [path = m_file->text()](const Context& context) {
            const Model model = getValueOrThrow(loadModel(path, context));
            model.index();
            return model;
        };
        m_loadJob.start(work, [this](const Result<Model>& model) {
            if (model)
                m_other = *model;
            listConnections();
            if (!model)
                m_dialog.showError(model.error());
        });
    }

    void listConnections()
    {
        m_connections->clear();
        m_hint->setText(
            m_other
                ? Tr::tr(
                      "On the left, an output of the first model. On the right, the input of the second that it feeds.")
                : Tr::tr("Choose the other model. Outputs and inputs that match by name, type and shape are then "
                         "paired."));
        const std::vector<NameMapping> proposed =
            m_other ? suggestConnections(getModelIndex(0), getModelIndex(1)) : std::vector<NameMapping>();
        std::vector<ValueId> sources;
        if (m_other) {
            sources = getModelIndex(0).scope(mainScope).outputs;
            sources.append_range(getModelIndex(0).getRequiredInputs());
        }
        for (const ValueId input : m_other ? getModelIndex(1).getRequiredInputs() : std::vector<ValueId>()) {
            const std::string_view name = getModelIndex(1).value(input).name;
            const auto pair = std::ranges::find(proposed, name, &NameMapping::to);
            QComboBox* source = makeComboBox(Tr::tr("Source of %1").arg(name), {Tr::tr("Not connected")});
            for (const ValueId output : sources) {
                const bool isCompatible = !areTypesIncompatible(getDeclaredType(getModelIndex(0), output),
                                                                getDeclaredType(getModelIndex(1), input));
                const QString label =
                    (getModelIndex(0).value(output).isInput ? Tr::tr("Its input %1") : QStringLiteral("%1"))
                        .arg(formatNameAndType(getModelIndex(0), output));
                source->addItem(isCompatible ? label : Tr::tr("%1   (incompatible)").arg(label),
                                toQt(getModelIndex(0).value(output).name));
                if (pair != proposed.end() && pair->from == getModelIndex(0).value(output).name)
                    source->setCurrentIndex(source->count() - 1);
            }
            connectFieldChanged(source, this, [this] { listPorts(); });
            m_connections->addRow({source, new QLabel("→"), makeNameLabel(toQt(name)),
                                   makeNameLabel(formatType(getDeclaredType(getModelIndex(1), input)))});
        }
        listPorts();
    }

    std::vector<NameMapping> getConnections() const
    {
        std::vector<NameMapping> pairs;
        for (const RowList::Row& row : m_connections->rows()) {
            if (const QVariant source = static_cast<QComboBox*>(row[0])->currentData(); source.isValid())
                pairs.push_back({source.toString().toStdString(), getFieldText(row[2]).toStdString()});
        }
        return pairs;
    }

    void listPorts()
    {
        m_inputs->clear();
        m_outputs->clear();
        const std::vector<NameMapping> pairs = getConnections();
        for (int modelNumber = 0; m_other && modelNumber < 2; ++modelNumber) {
            const Index& index = getModelIndex(modelNumber);
            const auto add = [&](NameList* list, ValueId id, bool isChecked) {
                list->add(std::format("{}:{}", modelNumber + 1, index.value(id).name),
                          formatMessage(Tr::tr("%1: %2"), modelNumber + 1, formatNameAndType(index, id)), isChecked);
            };
            for (const ValueId id : index.getRequiredInputs()) {
                if (modelNumber == 0 || !std::ranges::contains(pairs, index.value(id).name, &NameMapping::to))
                    add(m_inputs, id, true);
            }
            for (const ValueId id : index.scope(mainScope).outputs)
                add(m_outputs, id,
                    modelNumber == 1 || !std::ranges::contains(pairs, index.value(id).name, &NameMapping::from));
        }
        m_defaultInputs = m_inputs->names();
        m_defaultOutputs = m_outputs->names();
    }

    MergeModels makeEdit() const
    {
        if (!m_other)
            throwError(DiagnosticCode::InvalidArgument,
                       m_file->text().isEmpty() || QFileInfo::exists(m_file->text())
                           ? Tr::tr("Choose the model to merge with.")
                           : Tr::tr("There is no file `%1`.").arg(makeAbsolutePath(m_file->text())));
        MergeModels edit{makeAbsolutePath(m_file->text()), otherIsFirst(), getConnections(),
                         m_prefix1->text().toStdString(), m_prefix2->text().toStdString()};
        // Default lists are omitted, so that they are recomputed from the models when a recipe is replayed.
        const auto getSelectedNames = [](const NameList& list, const std::vector<std::string>& defaultNames) {
            if (list.names().empty() && !defaultNames.empty())
                throwError(DiagnosticCode::InvalidArgument, Tr::tr("Keep at least one input and one output."));
            return list.names() == defaultNames ? std::vector<std::string>() : list.names();
        };
        edit.inputs = getSelectedNames(*m_inputs, m_defaultInputs);
        edit.outputs = getSelectedNames(*m_outputs, m_defaultOutputs);
        edit.header = m_header();

        return edit;
    }

    EditDialog& m_dialog;
    Model m_model;
    std::optional<Model> m_other;
    QLineEdit* m_file;
    QComboBox* m_order;
    QLabel* m_hint;
    RowList* m_connections;
    NameList* m_inputs;
    NameList* m_outputs;
    QLineEdit* m_prefix1;
    QLineEdit* m_prefix2;
    std::function<ModelHeader()> m_header;
    std::vector<std::string> m_defaultInputs;
    std::vector<std::string> m_defaultOutputs;
    Job m_loadJob;
};

} // namespace

void buildMergeForm(EditDialog& dialog, const EditSelection& selection)
{
    new MergeForm(dialog, selection.model);
}

} // namespace lapidary
