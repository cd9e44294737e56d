#include "plan/vocabulary.h"

#include <algorithm>
#include <map>
#include <sstream>

#include "base/text.h"

namespace screenproof::plan {
namespace {

using Words = std::vector<std::string>;

// Phrases in English, German, French, Spanish, Portuguese, Italian, Russian,
// Chinese and Japanese, and the commonest in Dutch, Polish, Turkish,
// Indonesian, Korean, Arabic and Hindi, divided by commas.
const std::map<Meaning, const char*> kPhrases = {
    {Meaning::kCreate,
     "add,new,create,compose,plus,insert,write,take,make,neu,neue,neuer,neues,"
     "hinzufügen,erstellen,ajouter,nouveau,nouvelle,créer,añadir,agregar,nuevo,"
     "nueva,crear,adicionar,novo,nova,criar,aggiungi,nuovo,nuova,crea,добавить,"
     "создать,новая,новый,添加,新建,创建,追加,新規,作成,nieuw,nieuwe,toevoegen,"
     "dodaj,nowy,nowa,utwórz,ekle,yeni,tambah,baru,新增,추가,새로,إضافة,जोड़ें"},
    {Meaning::kSubmit,
     "save,done,submit,apply,update,finish,check,accept,speichern,fertig,"
     "enregistrer,terminé,valider,guardar,listo,hecho,salvar,concluído,salva,"
     "fatto,сохранить,готово,保存,完成,完了,opslaan,klaar,zapisz,gotowe,kaydet,"
     "simpan,儲存,저장,완료,حفظ,सहेजें"},
    {Meaning::kConfirm,
     "ok,okay,yes,confirm,positive,button1,ja,bestätigen,oui,confirmer,sí,"
     "aceptar,confirmar,sim,sì,conferma,да,ок,确定,确认,はい,tak,evet,tamam,"
     "確定,確認,확인,نعم,موافق"},
    {Meaning::kDelete,
     "delete,remove,trash,bin,erase,destroy,löschen,entfernen,supprimer,"
     "corbeille,"
     "eliminar,borrar,excluir,apagar,remover,elimina,rimuovi,удалить,删除,"
     "削除,verwijderen,usuń,sil,hapus,刪除,삭제,حذف,हटाएं"},
    {Meaning::kEdit,
     "edit,rename,modify,change,bearbeiten,umbenennen,modifier,renommer,editar,"
     "renombrar,renomear,modifica,rinomina,изменить,переименовать,"
     "редактировать,编辑,重命名,編集,bewerken,hernoemen,edytuj,düzenle,ubah,"
     "編輯,편집,수정,تعديل"},
    {Meaning::kOpen,
     "open,view,details,detail,expand,show,öffnen,ouvrir,abrir,apri,открыть,"
     "打开,開く"},
    {Meaning::kSearch,
     "search,searchbar,searchbox,find,query,filter,suche,suchen,rechercher,"
     "recherche,buscar,"
     "pesquisar,cerca,поиск,найти,搜索,検索,zoeken,szukaj,ara,cari,搜尋,검색,"
     "بحث,खोजें"},
    {Meaning::kMore,
     "more,overflow,options,menu,actions,mehr,optionen,opciones,más,mais,"
     "opções,altro,opzioni,ещё,更多,その他,opties,więcej,lainnya,더보기,"
     "المزيد"},
    {Meaning::kDrawer, "drawer,navigation,sidebar,hamburger,导航"},
    {Meaning::kUp,
     "navigate "
     "up,back,up,zurück,retour,atrás,volver,voltar,indietro,назад,返回,戻る"},
    {Meaning::kProceed,
     "skip,next,continue,start,started,got "
     "it,done,finish,agree,accept,allow,grant,permission,understood,begin,"
     "proceed,dismiss,close,later,not now,no "
     "thanks,überspringen,weiter,fortfahren,verstanden,schließen,passer,"
     "suivant,continuer,fermer,omitir,saltar,siguiente,continuar,cerrar,pular,"
     "próximo,salta,avanti,пропустить,далее,продолжить,跳过,下一步,继续,"
     "スキップ,次へ,overslaan,volgende,pomiń,dalej,atla,ileri,lewati,跳過,다음,"
     "건너뛰기,تخطي,التالي"},
    {Meaning::kCancel,
     "cancel,discard,no,negative,button2,undo,abbrechen,verwerfen,nein,annuler,"
     "non,cancelar,descartar,não,annulla,отмена,нет,取消,キャンセル,annuleren,"
     "anuluj,iptal,batal,취소,إلغاء"},
    {Meaning::kDanger,
     "sign out,log "
     "out,logout,signout,buy,purchase,subscribe,upgrade,premium,donate,pay,"
     "share,send,call,all,everything,clear,reset,wipe,empty,uninstall,exit,"
     "quit,abmelden,kaufen,teilen,alle,déconnexion,acheter,partager,tout,"
     "cerrar "
     "sesión,comprar,compartir,todos,sair,compartilhar,esci,condividi,tutti,"
     "выйти,купить,поделиться,все,退出,购买,分享,全部,ログアウト,購入,共有,"
     "すべて,uitloggen,delen,kopen,alles,wyloguj,udostępnij,wszystkie,çıkış,"
     "paylaş,tümünü,keluar,bagikan,semua,登出,로그아웃,공유,모두,مشاركة,الكل,"
     "خروج"},
    {Meaning::kDetour,
     "settings,preferences,about,help,feedback,rate,privacy,licenses,changelog,"
     "backup,restore,import,export,sync,sort,sorting,theme,archive,archived,"
     "deleted,"
     "recycle,tutorial,pin,color,colour,einstellungen,hilfe,paramètres,aide,"
     "ajustes,configuración,ayuda,configurações,impostazioni,настройки,设置,"
     "設定"},
    {Meaning::kOtherKind,
     "folder,label,tag,category,list,checklist,notebook,group,account,project,"
     "reminder,image,photo,picture,drawing,voice,audio,attachment,ordner,liste,"
     "kategorie,dossier,carpeta,lista,pasta,cartella,папка,文件夹,标签"},
    {Meaning::kMainKind,
     "note,task,todo,memo,file,document,expense,notiz,aufgabe,tâche,nota,tarea,"
     "tarefa,заметка,задача,笔记,任务"},
    {Meaning::kMany,
     "checked,completed,done,finished,old,expired,history,data,duplicates,"
     "account,profile,erledigte,terminées,completadas,concluídas,выполненные,"
     "已完成"},
    {Meaning::kMedia,
     "image,photo,picture,drawing,voice,audio,video,recording,attachment,"
     "camera"},
    {Meaning::kNetworkTrouble,
     "no internet,no connection,no network,network error,network "
     "request,network problem,connection error,connection failed,connection "
     "lost,connection refused,your connection,internet connection,network "
     "connection,are offline,re offline,not connected,unable to connect,failed "
     "to connect,not connect,t connect,cannot connect,not reach,t reach,cannot "
     "reach,unreachable,server error,service unavailable,server is,timed "
     "out,sync failed,failed to sync,unable to sync,try again,something went "
     "wrong,bad gateway,resolve host,keine "
     "verbindung,netzwerkfehler,serverfehler,erreur réseau,pas de "
     "connexion,erreur serveur,sin conexión,error de red,error de conexión,sem "
     "conexão,erro de rede,nessuna connessione,errore di rete,нет "
     "соединения,нет подключения,ошибка "
     "сети,网络错误,网络异常,连接失败,无网络,通信エラー,ネットワークエラー,"
     "接続できません"},
    {Meaning::kTitle,
     "title,name,subject,titel,titre,nom,título,nombre,nome,titolo,название,"
     "заголовок,标题,名称,タイトル,名前,naam,tytuł,nazwa,başlık,judul,nama,"
     "標題,제목,이름,العنوان"},
    {Meaning::kNumber,
     "amount,price,cost,quantity,qty,count,number,sum,value,weight,age,betrag,"
     "preis,menge,montant,prix,cantidad,precio,valor,сумма,金额,数量"},
    {Meaning::kLink, "url,uri,website,href"},
    {Meaning::kEmail, "email,mail"},
    {Meaning::kPhone, "phone,mobile,telefon,téléphone,teléfono"},
    {Meaning::kDate, "date,time,deadline,due,datum,fecha,дата,日期"},
};

const std::vector<Words>& PhrasesOf(Meaning meaning) {
  static const auto parsed = [] {
    std::map<Meaning, std::vector<Words>> all;
    for (const auto& [key, list] : kPhrases) {
      std::istringstream stream(list);
      for (std::string phrase; std::getline(stream, phrase, ',');)
        all[key].push_back(base::Words(phrase));
    }
    return all;
  }();
  return parsed.at(meaning);
}

bool SameWord(const std::string& word, const std::string& wanted) {
  // Chinese and Japanese, from U+3000 on, put no spaces between words.
  constexpr unsigned char kFirstUnspacedLeadByte = 0xE3;
  if (static_cast<unsigned char>(wanted.front()) >= kFirstUnspacedLeadByte)
    return base::Contains(word, wanted);
  return word == wanted;
}

bool SameNoun(const std::string& word, const std::string& noun) {
  return SameWord(word, noun) || word == noun + "s" || word == noun + "es" ||
         word + "s" == noun ||
         (noun.ends_with('y') &&
          word == noun.substr(0, noun.size() - 1) + "ies");
}

bool HasPhrase(const Words& words, Meaning meaning) {
  return std::ranges::any_of(PhrasesOf(meaning), [&](const Words& phrase) {
    return !phrase.empty() &&
           std::search(
               words.begin(), words.end(), phrase.begin(), phrase.end(),
               meaning == Meaning::kOtherKind ? &SameNoun : &SameWord) !=
               words.end();
  });
}

bool IsAmong(const std::string& word, const Words& nouns) {
  return std::ranges::any_of(
      nouns, [&](const std::string& noun) { return SameNoun(word, noun); });
}

}  // namespace

bool IsOtherKind(const Words& noun) {
  return !noun.empty() && HasPhrase({noun.back()}, Meaning::kOtherKind);
}

bool Says(std::string_view text, Meaning meaning) {
  return HasPhrase(base::Words(text), meaning);
}

Name::Name(const ui::Screen& screen, const ui::Node& node)
    : id_(base::Words(node.ShortId())) {
  std::string label = screen.LabelOf(node);
  if (!node.text.empty() && node.description != node.text)
    label += " " + node.description;
  label_ = base::Words(label);
  if (base::Trim(label) == "+") label_ = {"add"};
  // An icon's id often says more than that of the button around it.
  if (node.children.size() == 1 && label_.empty())
    std::ranges::move(base::Words(screen[node.children.front()].ShortId()),
                      std::back_inserter(id_));
  // These two say where a control is, not what it does.
  std::erase_if(id_, [&](const std::string& word) {
    return word == "view" ||
           (word == "menu" && id_.size() > 1 && !label_.empty());
  });
}

bool Name::Means(Meaning meaning) const {
  return LabelMeans(meaning) || HasPhrase(id_, meaning);
}

bool Name::LabelMeans(Meaning meaning) const {
  return HasPhrase(label_, meaning);
}

bool Name::Mentions(const Words& words) const {
  const auto wanted = [&](const std::string& word) {
    return IsAmong(word, words);
  };
  // "to-do" is two words or one.
  return std::ranges::any_of(label_, wanted) ||
         std::ranges::any_of(id_, wanted) ||
         (words.size() > 1 &&
          base::Contains(base::Join(id_, "") + base::Join(label_, ""),
                         base::Join(words, "")));
}

bool Name::LabelMentions(const Words& words) const {
  return std::ranges::any_of(
      label_, [&](const std::string& word) { return IsAmong(word, words); });
}

bool Name::IsDangerous() const {
  return has_label() ? LabelMeans(Meaning::kDanger) : Means(Meaning::kDanger);
}

Words Name::Unrelated(Meaning meaning, const Words& words) const {
  static const Words kFiller = {"a",    "an",   "the",      "to",
                                "this", "item", "entry",    "button",
                                "icon", "move", "selected", "changes"};
  Words unrelated;
  std::ranges::copy_if(
      label_, std::back_inserter(unrelated), [&](const std::string& word) {
        return !IsAmong(word, words) && !IsAmong(word, kFiller) &&
               std::ranges::none_of(PhrasesOf(meaning),
                                    [&](const Words& phrase) {
                                      return std::ranges::any_of(
                                          phrase, [&](const std::string& part) {
                                            return SameWord(word, part);
                                          });
                                    });
      });
  return unrelated;
}

}  // namespace screenproof::plan
