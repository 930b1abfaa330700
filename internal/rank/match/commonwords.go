package match

// commonWords lists, by language, question words and others that are there for
// grammar. A question word is rare on a page, so without the list it would count
// the most. Each word has a space on both sides.
//
//nolint:misspell // Most of the words are not English.
var commonWords = [...]struct{ language, words string }{
	{"en", " " +
		"a about after also am an and any are as at be been before being between by called can could did do " +
		"does doing during for from had has have he her his how i if in into is it its kind many me much my " +
		"of on or our shall she should so some tell than that the their them there these they this those to " +
		"type was we were what when where which while who whom whose why will with would you your "},
	{"de", " " +
		"aber als am an auch auf aus bei beim bin bis da das dass dem den denen der deren des die diese " +
		"dieser dieses durch ein eine einem einen einer eines er es für gab gibt haben hat hatte hatten ich " +
		"ihr ihre im in ist kann können man mein meine mit nach oder sein seine sich sie sind soll um und " +
		"viel viele vom von vor wann war waren warum was welche welchem welchen welcher welches wem wen wenn " +
		"wer werden weshalb wessen wie wieso wir wird wo wodurch wofür woher wohin womit worauf worden wovon " +
		"wozu wurde wurden während zu zum zur über "},
	{"es", " " +
		"a al como con cual cuando cuál cuáles cuándo cuánta cuántas cuánto cuántos cómo de del donde durante " +
		"dónde el ella en entre era eran es esta estaba este está están fue fueron ha había han hay hizo la " +
		"las le lo los me mi o para por puede puedo que quien quién quiénes qué se ser sobre son su sus tiene " +
		"tipo un una y él "},
	{"fr", " " +
		"a au aux avec c ce ces cette combien comment d dans de des du elle en est et il ils j je l la le les " +
		"leur mon ne on ont ou où par peut pour pourquoi qu quand que quel quelle quelles quels qui quoi s sa " +
		"se ses son sont sur t un une y à étaient était été être "},
	{"it", " " +
		"a al alla che chi come con cosa da dal dei del dell della delle di dove e era gli ha hanno i il in l " +
		"la le lo nel nella o per perché posso può qual quale quali quando quante quanti quanto si sono stata " +
		"stato su un una è "},
	{"pt", " " +
		"a ao as com como da das de do dos e em era eu foi foram há na nas no nos o onde os ou para pela pelo " +
		"pode por porque posso quais qual quando quantas quanto quantos que quem se ser seu sua são tem um " +
		"uma à é "},
	{"nl", " " +
		"aan als bij dat de die dit door een en er heeft het hoe hoeveel ik in is je kan met naar of om op te " +
		"van voor waar waarom wanneer was wat welk welke werd wie worden wordt zijn "},
	{"ro", " " +
		"a ai al ale ar are au avea care ce cea cei cel cele ci cine cu cui cum când cât câte câți câţi că " +
		"cărei cărui de despre din dintre după el era erau este fi fost i l la le lui o pe pentru poate prin " +
		"s sa sau se sunt să tip un unde unei unui în între și şi "},
	{"pl", " " +
		"a co czy czym dla dlaczego do gdzie i ile jak jaka jaki jakie jest kiedy kim kto która które który " +
		"lub na o od po przez się są to w z za ze że był była było "},
	{"sv", " " +
		"att av de den det en ett för har hur i jag kan man med många när och om på som till vad var varför " +
		"vem vilka vilken vilket är "},
	{"tr", " " +
		"bir bu da de hangi hangisi hangisidir için ile kadar kaç kaçtır ki kim kimdi kimdir kime kimi kimin " +
		"kimler mi mu mü mı mıdır midir nasıl ne neden nedir neler nelerdir nerede nereden nerededir " +
		"neredeydi nereye neydi neye neyi neyin niye niçin o olan olarak oldu olduğu olur tarafından tür var " +
		"vardı vardır ve veya ya zaman şu "},
	{"id", " " +
		"adalah akan apa apakah atau bagaimana berapa dalam dan dari dengan di ini itu kapan ke mana mengapa " +
		"oleh pada saya siapa untuk yang "},
	{"vi", " " +
		"ai bao bị bởi cho các cái có của đã đâu đó được để gì khi không là loại mà một nhiêu như những nào " +
		"này sao sẽ thì thế trong tại từ và vào vì về với ở "},
	{"ru", " " +
		"а был была были было быть в во где для до его ее если за зачем и из или их её к как какая какие " +
		"каким какими каких какого какое какой каков какова каково каком какому какую кем когда кого кому " +
		"которая которые который кто куда ли мне может можно на о об он она они от откуда по после почему при " +
		"с сколько со такое у чего чем чему что чтобы чём это я является "},
	{"uk", " " +
		"був була були було в від де для до з за коли на про скільки та у хто це чи чому що як яка яке який " +
		"якого якому які є і "},
	{"el", " " +
		"ένα ένας έχει έχουν ή ήταν από για γιατί είδους είναι είχε η θα και κατά με μια μπορεί να ο οι οποία " +
		"οποίο ποια ποιαν ποιας ποιες ποιο ποιοι ποιον ποιος ποιου ποιους που πού πως πόσα πόσες πόση πόσο " +
		"πόσοι πόσους πότε πώς σε στα στη στην στις στο στον στους τα τη την της τι τις το τον του τους των " +
		"ως ότι "},
	{"ar", " " +
		"أن أو أي أية أين إلى اي اين الى التي الذي الذين بعد بماذا به بها بين تم خلال ذلك على عن عندما في فيه " +
		"فيها قد كان كانت كم كيف لماذا له لها ما ماذا ماهو ماهي متى مع من نوع هذا هذه هل هم هو هي و يتم يمكن "},
	{"fa", " " +
		"آن آیا از است این با برای به بود در را شد شده و چرا چطور چند چه چگونه چیست کجا کدام که کی کیست "},
	{"he", " " +
		"איזה איך איפה את האם היא היה הוא זה כמה למה מה מהו מהי מי מתי על עם של "},
	{"hi", " " +
		"इस उस एक और कब कर करता करते करने कहाँ कहां का कि कितना कितनी कितने किन किया किस किसका किसकी किसके " +
		"किसको किसने किससे किसे की के कैसे को कौन कौनसा कौनसी क्या क्यों गई गए गया जाता जाती जाते जो तक था थी " +
		"थे द्वारा ने पर प्रकार में यह या लिए वह सा सी से हुआ हुई हुए है हैं हो होता होती होते "},
}

// commonPhrases is the same for Chinese, Japanese, Korean and Thai, where they
// are looked for inside longer runs of letters.
const commonPhrases = "什么时候 为什么 什么 什麼 為什麼 哪里 哪裡 哪些 哪个 哪個 哪一 哪种 哪 多少 怎么样 怎么 怎麼 怎样 如何 " +
	"是否 有多 多久 何时 为何 谁 誰 吗 嗎 呢 的 是 了 何 " +
	"무엇인가요 무엇입니까 무엇 어떻게 어디 언제 누구 어떤 얼마나 인가요 입니까 하나요 합니까 " +
	"อะไร ใคร ที่ไหน ไหน เมื่อไหร่ เมื่อไร เมื่อใด อย่างไร ยังไง ทำไม เท่าไหร่ เท่าไร เท่าใด ใด กี่ หรือไม่ ไหม " +
	"คือ ของ ที่ และ เป็น ใน ได้ ซึ่ง"
