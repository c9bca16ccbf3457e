#include "views/run/inputs_table.h"

#include "model/edits/interface/adapting_edits.h"
#include "model/io/tensor/tensor_format.h"
#include "model/ir/shapes/shape_text.h"
#include "views/common/list_view.h"
#include "views/common/selection.h"

#include <QStyledItemDelegate>

namespace lapidary {
namespace {

constexpr int placeholderRole = Qt::UserRole;

/// A cell's text is the user's value. If it is empty, the effective default is shown as placeholder text.
class PlaceholderDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& cell) const override
    {
        const bool isEditable = !cell.data(placeholderRole).toString().isEmpty();
        return isEditable ? QStyledItemDelegate::createEditor(parent, option, cell) : nullptr;
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& cell) const override
    {
        QStyledItemDelegate::initStyleOption(option, cell);
        if (!option->text.isEmpty())
            return;
        option->text = elideShape(cell.data(placeholderRole).toString(), option->fontMetrics, option->rect.width());
        option->features |= QStyleOptionViewItem::HasDisplay;
        option->palette.setBrush(QPalette::Text, option->palette.placeholderText());
    }
};

QString findText(const std::map<std::string, QString>& texts, const std::string& name)
{
    return texts.contains(name) ? texts.at(name) : QString();
}

} // namespace

InputsTable::InputsTable(const Document& document, QWidget* parent) : QTreeWidget(parent), m_document(document)
{
    styleList(*this, tr("Inputs of the run"));
    setAllColumnsShowFocus(false);
    setHeaderLabels({tr("Input"), tr("Shape"), tr("Values")});
    setSelectionBehavior(SelectItems);
    setEditTriggers(DoubleClicked | SelectedClicked | EditKeyPressed | AnyKeyPressed);
    setItemDelegate(new PlaceholderDelegate(this));
    header()->setSectionResizeMode(QHeaderView::Stretch);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    connect(this, &QTreeWidget::itemChanged, this, &InputsTable::applyCellEdit);
    connect(&document, &Document::modelChanged, this, &InputsTable::handleModelChanged);
}

void InputsTable::setChoices(RunInputSettings choices)
{
    m_choices = std::move(choices);
    refresh();
}

DatasetOptions InputsTable::datasetOptions() const
{
    const std::vector<std::string> symbols = Symbols(index()).getInputNames();
    const auto filterArguments = [](const TextMap& texts, const auto& predicate) {
        std::vector<NamedArgument> settings;
        for (const auto& [name, text] : texts) {
            if (predicate(name))
                settings.push_back({name, text});
        }
        return settings;
    };
    const auto isInput = [this](const std::string& name) {
        return std::ranges::contains(index().scope(mainScope).inputs, index().find(name));
    };
    const auto isPort = [&](const std::string& name) {
        return isInput(name) || std::ranges::contains(index().scope(mainScope).outputs, index().find(name));
    };
    std::vector<ImageInputOptions> images;
    for (const auto& [input, options] : m_choices.images) {
        if (isInput(input))
            images.push_back(ImageInputOptions::fromPreprocessing(input, options));
    }
    return {.sampleDirectory = m_choices.sampleDirectory,
            .files = filterArguments(m_choices.files, isInput),
            .typed = filterArguments(m_choices.typed, isInput),
            .shapes = filterArguments(m_choices.shapes, isPort),
            .sizes = filterArguments(m_choices.sizes,
                                     [&](const std::string& name) { return std::ranges::contains(symbols, name); }),
            .images = images};
}

std::map<std::string, std::int64_t> InputsTable::getUnresolvedSizes() const
{
    std::map<std::string, std::int64_t> sizes = computeDefaultSizes();
    for (const ValueId id : index().getRequiredInputs()) {
        const std::string name(index().value(id).name);
        if (!m_choices.sampleDirectory.isEmpty() || m_choices.files.contains(name) || m_choices.typed.contains(name) ||
            m_choices.shapes.contains(name)) {
            for (const Dim& dim : getDeclaredShape(index(), id).value_or(lapidary::Shape()))
                sizes.erase(dim.symbol);
        }
    }
    std::erase_if(sizes, [this](const auto& entry) { return m_choices.sizes.contains(entry.first); });
    return sizes;
}

DatasetOptions InputsTable::getVerificationDataset() const
{
    DatasetOptions dataset = datasetOptions();
    dataset.sizes.clear();
    std::erase_if(dataset.shapes, [&](const NamedArgument& shape) {
        return dataset.sampleDirectory.isEmpty() && !m_choices.files.contains(shape.name) &&
               !m_choices.typed.contains(shape.name);
    });
    return dataset;
}

std::map<std::string, std::int64_t> InputsTable::computeDefaultSizes() const
{
    std::map<std::string, std::int64_t> sizes = resolveSymbolSizes(index(), {});
    for (auto& [symbol, size] : sizes)
        size = m_previousStaticSizes.contains(symbol) ? m_previousStaticSizes.at(symbol) : size;
    return sizes;
}

/// Remaps the settings of renamed inputs. A dimension that became symbolic defaults to its previous size.
void InputsTable::handleModelChanged(const Model& previous)
{
    const Index& before = previous.index();
    const auto remapNames = [&](auto& byName) {
        for (auto& [name, setting] : std::exchange(byName, {})) {
            const ValueId oldId = before.find(name);
            const ValueId newId =
                oldId == noId ? noId : findCorrespondingItem(Item::fromValue(oldId), before, index()).value;
            byName.emplace(newId == noId ? name : std::string(index().value(newId).name), std::move(setting));
        }
    };
    for (TextMap* texts : {&m_choices.files, &m_choices.typed, &m_choices.shapes})
        remapNames(*texts);
    followPreprocessingSteps();
    remapNames(m_choices.images);
    for (const auto& [oldId, newId] : std::views::zip(before.getRequiredInputs(), index().getRequiredInputs())) {
        const lapidary::Shape oldShape = getDeclaredType(before, oldId).shape.value_or(lapidary::Shape());
        const lapidary::Shape newShape = getDeclaredType(index(), newId).shape.value_or(lapidary::Shape());
        for (size_t axis = 0; oldShape.size() == newShape.size() && axis < newShape.size(); ++axis) {
            if (oldShape[axis].size && !newShape[axis].symbol.empty())
                m_previousStaticSizes[newShape[axis].symbol] = *oldShape[axis].size;
        }
    }
    refresh();
}

/// What the model now does to an image must no longer be done before it. An undo restores the options.
void InputsTable::followPreprocessingSteps()
{
    std::vector<QJsonObject> steps;
    for (const Edit& edit : m_document.getEditsBetween(0, m_document.getCurrentStepIndex())) {
        const QJsonObject json = edit.toJson();
        for (const auto& step : json["steps"].toArray({json})) { // a recipe has several
            if (step.toObject().value("edit") == AddPreprocessing::editName)
                steps.push_back(step.toObject());
        }
    }
    for (; m_imagesBeforePreprocessing.size() > steps.size(); m_imagesBeforePreprocessing.pop_back())
        m_choices.images = m_imagesBeforePreprocessing.back();
    for (QJsonObject step : steps | std::views::drop(m_imagesBeforePreprocessing.size())) {
        m_imagesBeforePreprocessing.push_back(m_choices.images);
        const auto image = m_choices.images.find(step["input"].toString().toStdString());
        if (image == m_choices.images.end())
            continue;
        ImagePreprocessingOptions& options = image->second;
        const auto isSet = [&](const char* key) { return !step[key].toArray().isEmpty(); };
        if (step["uint8"].toBool() || std::ranges::any_of(std::array{"scale", "mean", "deviation"}, isSet))
            options.normalization = {};
        if (step["reverse_channels"].toBool() &&
            (options.channels == ImageChannels::Rgb || options.channels == ImageChannels::Bgr))
            options.channels = options.channels == ImageChannels::Rgb ? ImageChannels::Bgr : ImageChannels::Rgb;
    }
}

void InputsTable::setSize(const std::string& symbol, std::int64_t size)
{
    m_choices.sizes[symbol] = QString::number(size);
    refresh();
}

void InputsTable::useFile(const QString& path)
{
    const std::vector<ValueId> inputs = index().getRequiredInputs();
    const auto isCompatible = [&](ValueId id) {
        const size_t rank = getDeclaredType(index(), id).shape.value_or(lapidary::Shape()).size();
        return isImageFile(path) ? rank >= 3 : !m_choices.files.contains(std::string(index().value(id).name));
    };
    std::string name;
    if (const Row* row = selectedRow(); row && row->role <= Role::Overridable)
        name = row->name;
    else if (const auto compatibleInput = std::ranges::find_if(inputs, isCompatible); !inputs.empty())
        name = index().value(compatibleInput == inputs.end() ? inputs.front() : *compatibleInput).name;
    m_choices.files[name] = path;
    m_choices.typed.erase(name);
    refresh();
}

Result<void> InputsTable::useDirectory(const QString& directory)
{
    return catchErrors([&] {
        const auto files =
            catchErrors([&] { return findValueFiles(index(), index().getRequiredInputs(), directory, "input"); });
        if (!files) {
            m_choices.hasImageSamples =
                isImageFile(Dataset({.sampleDirectory = directory}, {m_document.current()}).getSampleName(0));
            m_choices.files.clear();
            m_choices.typed.clear();
        }
        m_choices.sampleDirectory = files ? QString() : directory;
        for (const auto& [name, path] : files.value_or(TextMap())) {
            m_choices.files[name] = path;
            m_choices.typed.erase(name);
        }
        refresh();
    });
}

void InputsTable::useRandom()
{
    const Row* row = selectedRow();
    for (TextMap* texts : {&m_choices.files, &m_choices.typed, &m_choices.shapes, &m_choices.sizes})
        std::erase_if(*texts, [row](const auto& entry) { return !row || entry.first == row->name; });
    if (!row || row->role == Role::Input)
        m_choices.sampleDirectory.clear();
    refresh();
}

std::optional<std::string> InputsTable::findImageInput() const
{
    const Row* row = selectedRow();
    if (row && isImageFile(findText(m_choices.files, row->name)))
        return row->name;
    for (const auto& [name, path] : m_choices.files) {
        if (isImageFile(path) && index().find(name) != noId)
            return name;
    }
    if (!m_choices.sampleDirectory.isEmpty() && m_choices.hasImageSamples && !index().getRequiredInputs().empty())
        return std::string(index().value(index().getRequiredInputs().front()).name);
    return std::nullopt;
}

std::optional<ImagePreprocessingOptions> InputsTable::imageOptions() const
{
    return findImageInput().transform([this](const std::string& name) {
        const std::optional<lapidary::Shape> declared = getDeclaredType(index(), index().find(name)).shape;
        const lapidary::Shape shape =
            parseShape(findText(m_choices.shapes, name), declared).value_or(lapidary::Shape());
        return m_choices.images.contains(name)
                   ? m_choices.images.at(name)
                   : ImagePreprocessingOptions::forInput(shape.empty() ? declared.value_or(lapidary::Shape()) : shape);
    });
}

void InputsTable::setImageOptions(const ImagePreprocessingOptions& options)
{
    if (const std::optional<std::string> name = findImageInput())
        m_choices.images[*name] = options;
    emit datasetOptionsChanged();
}

void InputsTable::showEvent(QShowEvent* event)
{
    QTreeWidget::showEvent(event);
    refresh();
}

void InputsTable::refresh()
{
    clear();
    m_rows.clear();
    if (isVisible()) {
        const auto addValues = [this](Role role, const std::vector<ValueId>& ids, const QString& source) {
            for (const ValueId id : ids) {
                const std::optional<lapidary::Shape> shape = getDeclaredShape(index(), id);
                addRow(role, std::string(index().value(id).name), shape ? formatShape(shape) : "?", source);
            }
        };
        addValues(Role::Input, index().getRequiredInputs(),
                  m_choices.sampleDirectory.isEmpty() ? tr("Random")
                                                      : QDir(m_choices.sampleDirectory).dirName() + u'/');
        const std::map<std::string, std::int64_t> unresolvedSizes = getUnresolvedSizes();
        for (const auto& [symbol, size] : computeDefaultSizes())
            addRow(Role::Symbol, symbol,
                   unresolvedSizes.contains(symbol) || m_choices.sizes.contains(symbol) ? QString::number(size)
                                                                                        : tr("From the inputs"),
                   {});
        addValues(Role::Output, index().scope(mainScope).outputs, {});
        addValues(Role::Overridable, index().getOverridableInitializers(), tr("Its default"));
    }
    emit datasetOptionsChanged();
}

void InputsTable::addRow(Role role, const std::string& name, const QString& shape, const QString& source)
{
    const QString label = role == Role::Symbol   ? tr("%1 (size)").arg(name)
                          : role == Role::Output ? tr("%1 (output)").arg(name)
                                                 : toQt(name);
    auto* item = new QTreeWidgetItem({label, findText(role == Role::Symbol ? m_choices.sizes : m_choices.shapes, name),
                                      source.isEmpty() ? QString() : findText(m_choices.typed, name)});
    item->setFlags(item->flags() | Qt::ItemIsEditable);
    item->setToolTip(NameColumn, makePlainToolTip(label));
    item->setData(ShapeColumn, placeholderRole, shape);
    item->setToolTip(ShapeColumn, tr("Overrides the shape for this run only; the model is not modified."));
    item->setData(SourceColumn, placeholderRole, source);
    if (const QString path = findText(m_choices.files, name); !source.isEmpty()) {
        item->setToolTip(SourceColumn,
                         path.isEmpty() ? tr("Type numbers, or drop a file here.") : makePlainToolTip(path));
        if (!path.isEmpty())
            item->setText(SourceColumn, QFileInfo(path).fileName());
    }
    m_rows.push_back({role, name});
    addTopLevelItem(item);
}

void InputsTable::applyCellEdit(const QTreeWidgetItem* item, int column)
{
    const Row& row = m_rows[indexFromItem(item).row()];
    TextMap& texts = column == SourceColumn     ? m_choices.typed
                     : row.role == Role::Symbol ? m_choices.sizes
                                                : m_choices.shapes;
    if (const QString text = item->text(column).trimmed(); text.isEmpty())
        texts.erase(row.name);
    else
        texts[row.name] = text;
    if (column == SourceColumn)
        m_choices.files.erase(row.name);
    emit datasetOptionsChanged();
}

const InputsTable::Row* InputsTable::selectedRow() const
{
    const QModelIndexList cells = selectedIndexes();
    return cells.isEmpty() ? nullptr : &m_rows[cells.front().row()];
}

} // namespace lapidary
