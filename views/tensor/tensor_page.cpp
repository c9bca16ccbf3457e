#include "views/tensor/tensor_page.h"

#include "model/tensor/comparison/value_error.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/tensor/options/read_options_fields.h"
#include "views/tensor/tensor_view.h"

#include <QListWidget>
#include <QStackedWidget>

namespace lapidary {
namespace {

TensorPage::Loader makeFileLoader(const QString& path, const ReadOptions& options)
{
    return [path, options](const Context& context) {
        const TensorFile file = readTensorFile(path, options, context);
        TensorContent content = TensorContent::fromValues({file.runtimeValue});
        content.notices << file.notices;
        for (TensorItem& item : content.items) {
            item.label = item.label.isEmpty() ? QFileInfo(path).fileName() : item.label;
            item.isImage = isImage(file.format);
        }
        return content;
    };
}

} // namespace

TensorContent TensorContent::fromValues(const std::vector<RuntimeValue>& data)
{
    TensorContent content;
    for (const RuntimeValue& value : data) {
        const QString name = toQt(value.tensor.name);
        const std::vector<Leaf> leaves = flattenTensors(value);
        for (const Leaf& leaf : leaves)
            content.items.push_back({name + leaf.path, leaf.tensor, leaf.keys});
        if (leaves.empty())
            content.notices << (name.isEmpty() ? Tr::tr("This is %1.").arg(describe(value))
                                               : Tr::tr("`%1` is %2.").arg(name, describe(value)));
    }
    return content;
}

TensorContent TensorContent::makeComparison(TensorItem before, TensorItem after)
{
    QStringList notices;
    if (before.tensor.dims != after.tensor.dims && before.tensor.count() == after.tensor.count()) {
        notices << Tr::tr("`%1` is %2, and is shown in the shape of `%3`, with its elements in the same order.")
                       .arg(after.label, describe(after.tensor), before.label);
        after.tensor.dims = before.tensor.dims;
    }
    before.dequantized.reset();
    after.dequantized.reset();
    const TensorItem change{Tr::tr("Difference"), computeDifference(before.tensor, after.tensor), before.keys};
    return {{before, after, change}, true, notices};
}

TensorPage::Loader makeWeightLoader(const Model& model, ValueId id)
{
    return [model, id](const Context&) {
        const Tensor tensor = readWeightTensor(model, id);
        return TensorContent{{{toQt(tensor.name), tensor, {}, dequantize(model, id)}}};
    };
}

TensorPage* makeTensorFilePage(const QString& path)
{
    auto* page = new TensorPage(QFileInfo(path).fileName(), makeFileLoader(path, {}));
    page->setWindowFilePath(makeAbsolutePath(path));
    const auto format = detectInputFormat(path);
    if (format && isImage(*format))
        page->setWindowIcon(makeThemedIcon("picture"));
    // These formats store no element type or shape, so the user can specify them.
    if (format && (isTable(*format) || format == TensorFormat::Raw)) {
        auto* bar = new ReadOptionsBar(*format);
        page->addBar(bar);
        QObject::connect(&bar->fields(), &ReadFields::changed, page, [page, bar, path] {
            page->load([path, options = bar->fields().choices().parsed()](const Context& context) {
                return makeFileLoader(path, getValueOrThrow(options))(context);
            });
        });
    }
    return page;
}

TensorPage::TensorPage(const QString& title, Loader loader, QWidget* parent)
    : Page(parent), m_stack(new QStackedWidget), m_message(makeMessageLabel(Qt::AlignCenter)),
      m_banner(new Banner(Qt::Horizontal)), m_list(new QListWidget), m_view(new TensorView)
{
    setWindowTitle(title);
    setWindowIcon(makeThemedIcon("table"));
    m_message->setText(tr("Opening…"));
    m_message->setMargin(48);

    m_list->setAccessibleName(tr("Tensors"));
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setUniformItemSizes(true);
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_stack->addWidget(m_message);
    m_stack->addWidget(makeSplitter(Qt::Horizontal, {{m_list, 190}, {m_view, 1000}}, 1));
    makeColumn(this, {m_banner, {m_stack, 1}});

    connect(m_list, &QListWidget::currentRowChanged, this, &TensorPage::showItem);
    connect(m_view, &TensorView::statusMessagePosted, this, &Page::statusMessagePosted);
    connect(m_view, &TensorView::failed, this, [this](const QString& message) { showBanner(message, true); });
    connect(m_view->tools().compare, &QAction::triggered, this, [this] {
        if (const QString path = promptForOpenPath(this, tr("Compare With"), buildTensorFileFilter()); !path.isEmpty())
            compareWith(path);
    });
    load(std::move(loader));
}

TensorPage::TensorPage(const QString& title, std::vector<RuntimeValue> data, QWidget* parent)
    : TensorPage(title, [data = std::move(data)](const Context&) { return TensorContent::fromValues(data); }, parent)
{
}

void TensorPage::load(Loader loader)
{
    m_loadJob.start(std::move(loader), [this](Result<TensorContent> content) {
        setContent(content ? *std::move(content) : TensorContent{.notices = {content.error().message}});
    });
}

void TensorPage::setContent(TensorContent content)
{
    const bool isFirst = !std::exchange(m_hasLoaded, true);
    m_content = std::move(content);
    const int count = static_cast<int>(m_content.items.size());
    m_message->setText(formatMessageHtml(m_content.notices.join(u'\n')));
    m_stack->setCurrentIndex(count == 0 ? 0 : 1);
    showBanner(count == 0 ? QString() : m_content.notices.join(u' '), false);
    for (const Menu menu : {Menu::File, Menu::Edit, Menu::View, Menu::Go, Menu::Tools}) {
        for (QAction* action : getMenuActions(menu))
            action->setEnabled(count > 0);
    }
    if (count == 0)
        return;

    const int row = m_content.isComparison ? count - 1 : std::clamp(m_list->currentRow(), 0, count - 1);
    {
        const QSignalBlocker blocker(m_list);
        m_list->clear();
        for (const TensorItem& item : m_content.items)
            m_list->addItem(item.label.left(200).simplified() + QChar::LineSeparator + describe(item.tensor));
        m_list->setCurrentRow(row);
        m_list->setVisible(count > 1);
    }
    if (m_content.isComparison)
        m_view->setItems(m_content.items, row);
    else
        showItem(row);
    if (!windowFilePath().isEmpty())
        emit fileUsed(windowFilePath());
    if (isVisible() && (isFirst || !isAncestorOf(QApplication::focusWidget())))
        m_view->setFocus();
}

void TensorPage::showItem(int row)
{
    if (row >= 0 && m_content.isComparison)
        m_view->selectItem(row);
    else if (row >= 0)
        m_view->setItems({m_content.items[row]});
}

void TensorPage::showBanner(const QString& message, bool isError)
{
    m_banner->showMessage(isError ? Tone::Error : Tone::Accent, message);
    m_banner->addButton(tr("Dismiss"));
    m_banner->setVisible(!message.isEmpty());
}

void TensorPage::setCellEditor(CellEditor editor)
{
    m_view->setCellEditor(std::move(editor));
}

void TensorPage::addBar(QWidget* bar)
{
    static_cast<QBoxLayout*>(layout())->insertWidget(0, bar);
}

void TensorPage::compareWith(const QString& path)
{
    TensorItem reference = m_view->getSelectedItem();
    reference.label = reference.label.isEmpty() ? windowTitle() : reference.label;
    const QString name = QFileInfo(path).fileName();
    emit pageRequested(
        new TensorPage(tr("%1 and %2").arg(reference.label, name), [reference, path, name](const Context& context) {
            // Raw bytes have no element type, so assume that of the reference tensor.
            ReadOptions options;
            if (detectInputFormat(path) == TensorFormat::Raw || reference.tensor.strings)
                options.type = reference.tensor.type;
            return TensorContent::makeComparison(
                reference, {name, getSingleTensor(readTensorFile(path, options, context).runtimeValue, path)});
        }));
}

QList<QAction*> TensorPage::getMenuActions(Menu menu) const
{
    return m_view->tools().getMenuActions(menu);
}

bool TensorPage::isIdle() const
{
    return !m_loadJob.isRunning() && m_view->isIdle();
}

} // namespace lapidary
