## Inviting people, and links from outside

invite-title = 邀请好友
invite-network = 连接同一 Wi-Fi 或热点。若它没有互联网，请关闭移动数据。
invite-scan = 用相机扫码，或在浏览器中打开：
invite-scan-link = 扫码，或在游戏中选择“加入”并输入：
invite-share = 分享游戏
invite-next-address = 其他地址
invite-files = 页面提供以下系统的游戏：{ $systems }。
invite-no-files = 若要提供下载，请把游戏的 APK 或压缩包放在程序旁边。
invite-guest = 页面在房主的设备上，无需互联网。
invite-not-shared = 当前未分享游戏，好友需要已安装。
invite-failed = 无法在 TCP 端口 { $port } 上分享游戏：{ $cause }
menu-send = 发送游戏
failure-version-page = 可在浏览器中获取房主的版本：{ $url }
failure-version-ask = 请让房主分享游戏，然后扫描其大厅中的二维码。
link-title = 加入这个房间？
link-asks = 一个链接邀请你加入 { $address } 的房间。
link-leaves = 一个链接邀请你加入 { $address } 的房间。加入后将离开当前的对局或房间。
link-join = 加入
link-decline = 暂不加入
link-bad = 该链接没有指向任何房间。

## The room’s web page

page-divers = { $count } 人
page-locked = 需要密码
page-get = 获取游戏
page-download = 下载 { $system } 版
page-size = { $megabytes } MB
page-no-file = 房主没有 { $system } 版的游戏。
page-no-files = 房主没有可分享的游戏文件。已在 Android 上安装的好友可以从主菜单发送给你。
page-choose = 请在下方选择适合你设备的文件。
page-android-keep = 若浏览器发出警告，请选择保留，然后打开文件。
page-android-allow = 如有提示，请允许安装来自此来源的应用。
page-android-install = 点按“安装”，然后回到本页。
page-windows-unpack = 若浏览器发出警告，请保留文件并解压。
page-windows-run = 运行 shoalfire.exe。若被 Windows 拦截，请选择“更多信息”，再选“仍要运行”。
page-windows-firewall = 防火墙询问时，请允许它访问专用网络。
page-macos-unpack = 解压文件并打开 Shoalfire。
page-macos-open = 若被 macOS 拒绝，请在“隐私与安全性”中选择“仍要打开”。
page-macos-allow = 允许它查找本地网络中的设备。
page-linux-unpack = 解压文件。
page-linux-run = 运行 bin/shoalfire。
page-linux-install = 若要使用下方按钮，请按照 README.txt 的说明安装。
page-join = 加入房间
page-open = 在游戏中打开
page-or-type = 或在游戏中选择“加入”，然后点选此房间或输入
page-type = 在游戏中选择“加入”，然后点选此房间或输入
page-others = 其他下载
page-file = 文件
